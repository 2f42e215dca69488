export { roleOf } from '../code/kinds/index.ts';
