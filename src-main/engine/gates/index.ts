export { detectGates, plannedCommands } from './plan.ts';
export { runGates, type GateOptions } from './run-gates.ts';
export { usersPath } from './process/environment.ts';
export { endProcessTree } from './process/tree.ts';
export { startWatchdog, type Watchdog } from './process/watchdog.ts';
