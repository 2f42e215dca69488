import type { ClassifiedFile } from '#contract/file-kinds.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { Change } from '../../engine/change/index.ts';
import { classifyFiles } from '../../engine/code/kinds/index.ts';
import type { App } from '../app.ts';
import { symbolsOf } from './symbols.ts';

const classified = new WeakMap<Change, Promise<ClassifiedFile[]>>();

/** Worked out once for each change. Callers share the work, so none of them can cancel it. */
export function classifiedFilesOf(app: App, change: Change): Promise<ClassifiedFile[]> {
  return rememberUnlessFailed(classified, change, async () => classifyFiles(await symbolsOf(app).of(change)));
}
