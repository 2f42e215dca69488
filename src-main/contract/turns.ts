export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** A queue: each job starts once the previous one has succeeded or failed. */
export function takeTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}
