export { parseEditorCommand } from './command.ts';
export { launchEditor } from './launch.ts';
export { locateForEditor } from './locate.ts';
