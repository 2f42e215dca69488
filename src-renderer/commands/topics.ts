import type { CommandId } from '#contract/commands.ts';

/** What a reviewer needs most comes first. A command is under the first topic that its id matches. */
const TOPICS: [string, RegExp][] = [
  ['Moving around', /^go\.|^(file|tab)\.(next|previous|goTo|filter)$|^diff\.(\w+Change|followMove)$/],
  ['Marking as viewed', /^(viewed|chapter)\./],
  ['Search and symbols', /^(search|symbol)\.|^diff\.find/],
  ['Comments', /^(comments?|thread)\./],
  ['Findings and undo', /^(findings?|triage)\./],
  ['The diff', /^diff\./],
  ['Overview and graph', /^(overview|graph)\./],
  ['Branches and commits', /^(compare|branch|stack|part)\.|^(review\.(choose|commits|exit)|pull\.choose)$/],
  ['AI review and chat', /^(run|chat)\.|^file\.toggleTick$/],
  ['Finishing a review', /^(review|agent|export|pull)\./],
  ['The window', /^/],
];

/** Only the topics that have any of these commands. */
export function byTopic(ids: readonly CommandId[]): [string, CommandId[]][] {
  const groups = Map.groupBy(ids, (id) => TOPICS.find(([, pattern]) => pattern.test(id))?.[0]);
  return TOPICS.flatMap(([topic]): [string, CommandId[]][] => {
    const own = groups.get(topic);
    return own ? [[topic, own]] : [];
  });
}
