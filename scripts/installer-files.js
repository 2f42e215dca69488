/** electron-builder drops `.d.ts` files from packages. TypeScript's are its standard library, and it needs them. */
export const onNodeModuleFile = (path) => /[\\/]@typescript[\\/]typescript-/.test(path);
