<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { SvelteMap } from 'svelte/reactivity';
  import { atPresentLines } from '#contract/comment.ts';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import type { Finding } from '#contract/finding.ts';
  import { count } from '#contract/wording.ts';
  import { client, pause, Resource } from '../../client/index.ts';
  import {
    Button,
    Checkbox,
    copyText,
    Dialog,
    keyboardScrollable,
    ProblemView,
    toast,
  } from '../../ui/index.ts';
  import { gistOfComment } from '../comments/index.ts';
  import BatchItem from './BatchItem.svelte';
  import { getRounds } from './rounds.svelte.ts';

  const TYPING_PAUSE_MS = 150;

  const rounds = getRounds();
  const { comments, target, batchNote } = rounds;
  const findings = new Resource((signal) => rounds.loadFindings(signal));
  const offered = $derived(
    (findings.value ?? []).filter(({ id }) => !comments.open.some(({ findingId }) => findingId === id)),
  );
  /** A finding that the reviewer has agreed with starts ticked, unless they have resolved it once. */
  const ticks = new SvelteMap<string, boolean>();
  const isChosen = ({ id, accepted }: Finding): boolean =>
    ticks.get(id) ?? (accepted === true && !comments.all.some(({ findingId }) => findingId === id));
  const batch = $derived({ target, findings: offered.filter(isChosen), note: batchNote.value ?? '' });
  const items = $derived(comments.open.length + batch.findings.length);
  const preview = new Resource(async (signal) => {
    const input = batch;
    void comments.saved;
    await pause(TYPING_PAUSE_MS, signal);
    return client.agentLoop.preview(input, { signal });
  });
  const isEmpty = $derived(items === 0 && batch.note.trim() === '');
  let sending = $state<'send' | 'copy'>();
  let problem = $state.raw<Problem>();

  async function send(how: 'send' | 'copy'): Promise<void> {
    if (sending || isEmpty) return;
    [sending, problem] = [how, undefined];
    try {
      const {
        text,
        items: sent,
        wasAwaited,
      } = await client.agentLoop.send({ ...batch, isCopied: how === 'copy' });
      const what = sent > 0 ? count(sent, 'comment') : 'your note';
      [rounds.dialog, batchNote.value] = [null, null];
      void comments.reload();
      if (how === 'copy') await copyText(text, `Copied a prompt with ${what}.`);
      else
        toast(wasAwaited ? `Sent ${what}.` : `Sent ${what}. Ask your agent to list its comments in Assay.`);
    } catch (error) {
      problem = problemOf(error);
    }
    sending = undefined;
  }
</script>

<Dialog
  title="Send to agent"
  width={920}
  height={560}
  frame="flush"
  onclose={() => (rounds.dialog = null)}
  onconfirm={() => send('send')}
>
  <div class="columns">
    <div class="choices one-column">
      <section aria-label="Open comments">
        <h3>Open comments</h3>
        {#each comments.open as comment (comment.id)}
          <BatchItem note={atPresentLines(comment)} text={gistOfComment(comment)} />
        {:else}<p class="muted">You have none.</p>{/each}
        {#if comments.drafts.size > 0}
          <p class="text-warning small">{count(comments.drafts.size, 'unsaved draft')} left out.</p>
        {/if}
      </section>
      {#if findings.problem}<ProblemView problem={findings.problem} onretry={findings.reload} />{/if}
      {#if offered.length > 0}
        <section aria-label="Findings to add">
          <h3>Findings to add</h3>
          {#each offered as finding (finding.id)}
            <div class="finding">
              <Checkbox
                aria-label={finding.title}
                bind:checked={() => isChosen(finding), (checked) => void ticks.set(finding.id, checked)}
              />
              <BatchItem note={finding} text={finding.title} />
            </div>
          {/each}
        </section>
      {/if}
      <textarea
        class="field autosize"
        aria-label="Note to the agent"
        placeholder="A note about the whole change, if you like"
        bind:value={() => batchNote.value ?? '', (text) => (batchNote.value = text || null)}></textarea>
      {#if problem}<ProblemView {problem} />{/if}
    </div>
    <section class="preview" aria-label="Preview" {@attach keyboardScrollable}>
      <h3>What the agent gets</h3>
      {#if preview.problem}
        <ProblemView problem={preview.problem} onretry={preview.reload} />
      {:else if isEmpty}
        <p class="muted">Nothing yet. Write a comment or a note, or choose a finding.</p>
      {:else}<pre>{preview.value?.text}</pre>{/if}
    </section>
  </div>
  {#snippet footer()}
    <Button
      icon={Copy}
      style="margin-right: auto"
      disabled={isEmpty}
      busy={sending === 'copy'}
      onclick={() => send('copy')}
    >
      Copy as a prompt
    </Button>
    <Button onclick={() => (rounds.dialog = null)}>Cancel</Button>
    <Button variant="primary" disabled={isEmpty} busy={sending === 'send'} onclick={() => send('send')}>
      {items > 0 ? `Send ${count(items, 'comment')}` : 'Send'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    flex: auto;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    min-height: 0;
  }
  .choices,
  .preview {
    padding: 12px 16px;
    overflow: auto;
  }
  .choices {
    align-content: start;
    gap: 16px;
  }
  .preview {
    border-left: 1px solid var(--border);
    background: var(--surface);
    outline-offset: -2px;
  }
  h3 {
    margin-bottom: 4px;
    font-size: var(--font-md);
  }
  .finding {
    display: flex;
    align-items: flex-start;
    margin-left: -5px;
  }
  textarea {
    min-height: 64px;
  }
  pre {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
