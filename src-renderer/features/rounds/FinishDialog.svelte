<script lang="ts">
  import { finishedWords, type ReviewDecision } from '#contract/comment.ts';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import { isRequired } from '#contract/finding.ts';
  import { count, shortId } from '#contract/wording.ts';
  import { client, Resource } from '../../client/index.ts';
  import { Button, Dialog, Notice, ProblemView, Segmented, timeAgo, type Choice } from '../../ui/index.ts';
  import { getTriage } from '../findings/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { getRounds } from './rounds.svelte.ts';

  const DECISIONS: Choice<ReviewDecision>[] = [
    { value: 'approve', label: 'Approve' },
    { value: 'request-changes', label: 'Request changes' },
  ];

  const rounds = getRounds();
  const triage = getTriage();
  const { comments, target, finishNote } = rounds;
  const range = getWorkspace().whole?.range;
  const { finished } = $derived(comments);
  const version = range?.uncommitted ? 'with its uncommitted changes' : `at ${shortId(range?.head ?? '')}`;
  const progress = new Resource((signal) => client.progress.get(target, { signal }));
  const unviewed = $derived(progress.value?.files.filter(({ viewed }) => !viewed).length ?? 0);
  const critical = $derived(comments.open.filter(({ severity }) => severity === 'critical').length);
  const leftToDo = $derived(
    [
      unviewed > 0 && `${count(unviewed, 'file')} not viewed`,
      comments.open.length > 0 && count(comments.open.length, 'open comment'),
      comments.drafts.size > 0 && count(comments.drafts.size, 'unsaved draft'),
    ].filter(Boolean),
  );
  let decision = $state<ReviewDecision>(comments.open.some(isRequired) ? 'request-changes' : 'approve');
  let isSaving = $state(false);
  let problem = $state.raw<Problem>();

  async function finish(chosen: ReviewDecision | null): Promise<void> {
    if (isSaving) return;
    [isSaving, problem] = [true, undefined];
    try {
      await triage.take(() =>
        client.triage.finish({ target, decision: chosen, note: finishNote.value ?? '' }),
      );
      rounds.dialog = null;
      if (chosen !== null) finishNote.value = null;
    } catch (error) {
      problem = problemOf(error);
    }
    isSaving = false;
  }
</script>

<Dialog
  title="Finish review"
  width={480}
  onclose={() => (rounds.dialog = null)}
  onconfirm={() => finish(decision)}
>
  <p class="muted">
    Your decision is on <strong>{range?.branch}</strong>
    {version}. It goes in reports and to your agent. Nothing is posted.
  </p>
  {#if finished}
    <Notice>
      <p><strong>{finishedWords(finished)}</strong>, {timeAgo(finished.at)}.</p>
      {#if finished.note}<p class="note">{finished.note}</p>{/if}
    </Notice>
  {/if}
  <Segmented label="Decision" options={DECISIONS} bind:value={decision} />
  <textarea
    class="field autosize"
    data-autofocus
    aria-label="Note"
    placeholder="A note, if you like"
    bind:value={() => finishNote.value ?? '', (text) => (finishNote.value = text || null)}></textarea>
  {#if leftToDo.length > 0}
    <p class={['small', decision === 'approve' ? 'text-warning' : 'muted']}>
      In the whole change: {leftToDo.join(', ')}.
      {#if decision === 'approve' && critical > 0}A critical comment holds the merge until you resolve it.{/if}
    </p>
  {/if}
  {#if problem}<ProblemView {problem} />{/if}
  {#snippet footer()}
    {#if finished}
      <Button variant="ghost" style="margin-right: auto" onclick={() => finish(null)}>Withdraw</Button>
    {/if}
    <Button onclick={() => (rounds.dialog = null)}>Cancel</Button>
    <Button variant="primary" busy={isSaving} onclick={() => finish(decision)}>
      {decision === 'approve' ? 'Approve' : 'Request changes'}
    </Button>
  {/snippet}
</Dialog>

<style>
  textarea {
    min-height: 84px;
  }
  .note {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
