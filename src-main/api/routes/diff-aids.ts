import type { Move } from '#contract/diff-aids.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import {
  type Change,
  blameBase,
  editsIgnoringWhitespace,
  findMoves,
  searchChange,
} from '../../engine/change/index.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { procedure } from '../procedure.ts';

const movesByChange = new WeakMap<Change, Promise<Move[]>>();

export default {
  moves: procedure.reading.moves.handler(async ({ context, input }) => {
    const { change } = openChangesOf(context.app).get(input.changeId);
    const moves = await rememberUnlessFailed(movesByChange, change, () => findMoves(change));
    return moves.filter(({ base, tip }) => base.path === input.path || tip.path === input.path);
  }),

  editsIgnoringWhitespace: procedure.reading.editsIgnoringWhitespace.handler(({ context, input }) => {
    const { change } = openChangesOf(context.app).get(input.changeId);
    const file = change.files.find(({ path }) => path === input.path);
    return file ? editsIgnoringWhitespace(change, file) : [];
  }),

  blame: procedure.reading.blame.handler(({ context, input, signal }) =>
    blameBase(openChangesOf(context.app).get(input.changeId).change, input.path, signal),
  ),

  search: procedure.reading.search.handler(({ context, input, signal }) =>
    searchChange(openChangesOf(context.app).get(input.changeId).change, input.query, signal),
  ),
};
