import { createContext, untrack } from 'svelte';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { on } from 'svelte/events';

import {
  atPresentLines,
  isOpen,
  isOwnComment,
  type Comment,
  type FinishedReview,
} from '#contract/comment.ts';
import { problemOf, type Problem } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import { rangeOf } from '#contract/review-wording.ts';
import type { CommentInput, ReviewRequest } from '#contract/triage.ts';
import { takeTurns } from '#contract/turns.ts';
import { client, connection, desktop } from '../../client/index.ts';
import { undoHistory, useCommands, type Handler } from '../../commands/index.ts';
import { announce, toastProblem } from '../../ui/index.ts';
import { getTriage } from '../findings/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { Draft } from './draft.svelte.ts';
import { ReplyDrafts } from './replies.svelte.ts';
import { gistOfComment, isApplied } from './wording.ts';

type Place = CommentInput['place'];

const byPresentPlace = (a: Comment, b: Comment): number =>
  a.path.localeCompare(b.path) || (atPresentLines(a).line ?? 0) - (atPresentLines(b).line ?? 0);

/** The reviewer's own comments on the open change, and those being written. */
export class Comments {
  /** Undefined until they are first listed. */
  saved = $state.raw<readonly Comment[]>();
  finished = $state.raw<FinishedReview | null>(null);
  /** An agent that is waiting for this review. */
  request = $state.raw<ReviewRequest | null>(null);
  problem = $state.raw<Problem>();
  readonly replies = new ReplyDrafts();
  /** By the id of the comment that each will be. */
  readonly drafts = new SvelteMap<string, Draft>();
  /** The one last chosen, from which stepping goes on. */
  currentId = $state<string>();
  readonly #workspace = getWorkspace();
  readonly #triage = getTriage();
  /** Drafts that this window has had open. A listing that was under way must not bring one back. */
  readonly #known = new SvelteSet<string>();
  readonly #inTurn = takeTurns();

  /** Saved or not, by path and line, with the resolved ones last. */
  readonly all = $derived.by(() => {
    const saved = this.saved ?? [];
    const unsaved = [...this.drafts.values()].map(({ start }) => start).filter(({ id }) => !this.isSaved(id));
    return [...saved, ...unsaved].sort(
      (a, b) => Number(isOpen(b)) - Number(isOpen(a)) || byPresentPlace(a, b),
    );
  });
  /** Those that are saved and not resolved. */
  readonly open = $derived((this.saved ?? []).filter(isOpen));
  /** An earlier commit's code is not what a comment's code has become. */
  readonly showsChanges = this.#workspace.part?.choice.kind !== 'commits';
  /** On their code, or on what replaced it. One with neither goes above its file, if the diff has that file. */
  readonly inDiff = $derived(
    this.all
      .filter(
        ({ outdated, changed, path }) =>
          !outdated || (this.showsChanges && (changed ?? this.#workspace.changedFile(path))),
      )
      .map((comment) => this.#asShown(comment)),
  );
  /** The chosen comment, if the list has to show it since no file does. */
  readonly orphan = $derived(
    this.all.find(
      (comment) => comment.id === this.currentId && !this.inDiff.some(({ id }) => id === comment.id),
    ),
  );
  /** What keys act on. */
  readonly #subject = $derived.by(() => {
    const comment = this.all.find(({ id }) => id === this.#triage.currentId);
    const isShowing =
      comment === this.orphan
        ? this.#workspace.layout.isShowing('comments')
        : comment?.path === this.#workspace.location?.path;
    return isShowing ? comment : undefined;
  });

  /** Made while a component is being set up. */
  constructor() {
    const workspace = this.#workspace;
    this.#triage.offer(this);
    $effect(() => {
      void this.#triage.revision;
      if (workspace.change) void this.reload();
    });
    $effect(() => {
      void connection.recoveries;
      untrack(() => this.#unstored.forEach((draft) => draft.change({})));
    });
    // In Electron this would block closing without showing a dialog.
    if (!desktop)
      $effect(() =>
        on(window, 'beforeunload', (event) => this.#unstored.length > 0 && event.preventDefault()),
      );

    const hasFile = (): boolean => workspace.change !== null && workspace.location !== null;
    const hasAny = (): boolean => this.all.length > 0;
    const onSubject = (act: (comment: Comment) => unknown, evenDraft = false): Handler => ({
      run: () => this.#subject && act(this.#subject),
      enabled: () => this.#subject !== undefined && (evenDraft || !this.drafts.has(this.#subject.id)),
    });
    useCommands({
      'comment.add': { run: () => this.#add(workspace.selection ?? workspace.cursor), enabled: hasFile },
      'comment.suggest': {
        run: () => this.#add(workspace.selection ?? workspace.cursor, true),
        enabled: () => hasFile() && (workspace.selection ?? workspace.cursor)?.side === 'tip',
      },
      'comment.addToFile': { run: () => this.#add(null), enabled: hasFile },
      'comment.next': { run: () => this.#step(1), enabled: hasAny },
      'comment.previous': { run: () => this.#step(-1), enabled: hasAny },
      'comment.reply': onSubject((comment) => this.reply(comment)),
      'comment.resolve': onSubject((comment) => this.toggleResolved(comment)),
      'comment.delete': onSubject((comment) => this.delete(comment)),
      'triage.edit': onSubject((comment) => isOwnComment(comment) && this.#write(comment), true),
      'triage.discuss': onSubject((comment) => this.#triage.discuss(comment)),
      'comments.show': () => workspace.layout.showPanel('comments'),
    });
  }

  get #unstored(): Draft[] {
    return [...this.drafts.values()].filter(({ isStored }) => !isStored);
  }

  isSaved(id: string): boolean {
    return this.saved?.some((comment) => comment.id === id) ?? false;
  }

  /** Requests run one at a time, so that a slow one cannot put back an older list. */
  reload = (): Promise<void> => this.#inTurn(() => this.#list());

  choose({ id }: Finding): void {
    this.currentId = this.#triage.currentId = id;
  }

  reveal(comment: Comment, focus = false): void {
    this.choose(comment);
    if (this.orphan) this.#workspace.layout.showPanel('comments');
    else this.#triage.open(this.#asShown(comment), focus);
  }

  /** Undefined where its code stands as it was. */
  describeChange(comment: Comment): string | undefined {
    const { outdated, changed } = comment;
    if (this.showsChanges && isApplied(comment)) return 'Applied';
    if (this.showsChanges && changed) return changed.code === null ? 'File changed' : 'Code changed';
    if (!outdated) return undefined;
    // Code that a part lacks may well be on the branch.
    return this.#workspace.part ? 'Not in this part' : 'Outdated';
  }

  reply(comment: Comment): void {
    this.replies.setDraft(comment, this.replies.draftFor(comment) ?? '');
    this.choose(comment);
    this.#triage.focusId = comment.id;
  }

  async toggleResolved(comment: Comment): Promise<void> {
    const { repo, change } = this.#workspace;
    const status = isOpen(comment) ? 'resolved' : 'open';
    const input = { repo: repo.root, branch: change?.range.branch, id: comment.id, status } as const;
    this.#triage.focusCode();
    await this.#triage.take(async () => (await client.triage.setStatus(input)).step, comment);
  }

  edit(comment: Comment): void {
    if (!this.drafts.has(comment.id)) this.#keep(new Draft(this.#triage.target, comment));
    this.choose(comment);
    this.#triage.focusId = comment.id;
  }

  async save(draft: Draft): Promise<void> {
    if (draft.isSaving) return;
    draft.isSaving = true;
    if (draft.body.trim() !== '' || draft.suggestion !== undefined) this.#triage.focusCode();
    try {
      await this.#triage.take(async () => {
        await draft.settled();
        return client.triage.saveComment({ target: this.#triage.target, comment: draft.input });
      }, draft.start);
      await this.reload();
      this.drafts.delete(draft.start.id);
    } catch (error) {
      draft.problem = problemOf(error);
    }
    draft.isSaving = false;
  }

  /** True where closing the draft would lose nothing. */
  isUntouched(draft: Draft): boolean {
    const { start, body, severity, input } = draft;
    const saved = this.saved?.find(({ id }) => id === start.id);
    if (!saved) return body.trim() === '' && !draft.hasEditedLines;
    return body === saved.body && severity === saved.severity && input.suggestion === saved.suggestion;
  }

  discard(draft: Draft): void {
    let discarded = this.#drop(draft);
    if (this.isUntouched(draft)) return;
    const restore = async (): Promise<void> => {
      await discarded;
      this.#keep(draft);
      draft.change({});
      this.#write(draft.start);
    };
    const name = `Draft discarded at ${rangeOf(draft.start)}`;
    undoHistory.announce(
      undoHistory.record({ name, undo: restore, redo: () => (discarded = this.#drop(draft)) }),
    );
  }

  async delete(comment: Comment): Promise<void> {
    this.#triage.focusCode();
    await this.#triage.take(
      () => client.triage.deleteComment({ target: this.#triage.target, id: comment.id }),
      comment,
    );
  }

  async #drop(draft: Draft): Promise<void> {
    const { id } = draft.start;
    this.drafts.delete(id);
    this.#triage.focusCode();
    await draft
      .settled()
      .then(() => client.triage.discardDraft({ target: this.#triage.target, id }))
      .catch(toastProblem);
  }

  #keep(draft: Draft): void {
    this.#known.add(draft.start.id);
    this.drafts.set(draft.start.id, draft);
  }

  async #list(): Promise<void> {
    const { target } = this.#triage;
    try {
      const { comments, drafts, finished, request } = await client.triage.list({ target });
      [this.saved, this.finished, this.request, this.problem] = [comments, finished, request, undefined];
      for (const draft of drafts) if (!this.#known.has(draft.id)) this.#keep(new Draft(target, draft));
    } catch (error) {
      this.problem = problemOf(error);
    }
  }

  /** With no lines, on the whole file. A draft in the same place is carried on. */
  async #add(
    lines: (Pick<Place, 'side'> & { line: number; endLine?: number }) | null,
    suggests = false,
  ): Promise<void> {
    const path = this.#workspace.location?.path;
    if (path === undefined) return;
    const place: Place = {
      path,
      side: lines?.side ?? (this.#workspace.changedFile(path)?.status === 'deleted' ? 'base' : 'tip'),
      line: lines?.line ?? null,
      endLine: lines?.endLine ?? lines?.line ?? null,
    };
    const begun = this.all.find(
      (other) =>
        !this.isSaved(other.id) &&
        !other.outdated &&
        other.side === place.side &&
        rangeOf(other) === rangeOf(place),
    );
    const blank = {
      rule: 'comment',
      source: 'person:',
      severity: 'suggestion',
      title: '',
      body: '',
    } as const;
    const thread = { outdated: false, status: 'open', replies: [], sent: [] } satisfies Partial<Comment>;
    const comment = begun ?? { id: crypto.randomUUID(), ...blank, ...place, ...thread };
    const draft = this.drafts.get(comment.id) ?? new Draft(this.#triage.target, comment);
    if (suggests && draft.suggestion === undefined) await draft.suggest();
    this.#keep(draft);
    this.#write(comment);
  }

  #asShown(comment: Comment): Comment {
    return this.showsChanges ? atPresentLines(comment) : comment;
  }

  /** The card is under the last line, so that is the one to bring into view. */
  #write(comment: Comment): void {
    this.edit(comment);
    const { endLine } = this.#asShown(comment);
    this.reveal({ ...comment, changed: undefined, line: endLine, endLine });
  }

  #step(direction: 1 | -1): void {
    const open = this.all.filter(isOpen);
    const all = open.length > 0 ? open : this.all;
    const inOrder = this.all
      .filter((one) => all.includes(one) || one.id === this.currentId)
      .sort(byPresentPlace);
    const current = inOrder.findIndex(({ id }) => id === this.currentId);
    const comment = inOrder.at(current < 0 ? Math.min(direction, 0) : (current + direction) % inOrder.length);
    if (!comment) return;
    this.reveal(comment);
    announce(`Comment ${all.indexOf(comment) + 1} of ${all.length}: ${gistOfComment(comment)}`);
  }
}

export const [getComments, setComments] = createContext<Comments>();
