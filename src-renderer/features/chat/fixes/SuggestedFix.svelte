<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Copy from '@lucide/svelte/icons/copy';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { AppliedFix, FixTarget } from '#contract/chat-fix.ts';
  import type { Edit } from '#contract/edit-blocks.ts';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import { listSome } from '#contract/wording.ts';
  import { client, Resource } from '../../../client/index.ts';
  import { undoHistory, type Undoable } from '../../../commands/index.ts';
  import { announce, Button, copyText, IconButton, ProblemView, Prose, Spinner } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';
  import ApplyDialog from './ApplyDialog.svelte';
  import { showEdit, showHunks } from './diff-lines.ts';
  import FileDiff from './FileDiff.svelte';
  import { describeApplied } from './targets.ts';

  const MARKS = {
    checked: { icon: CircleCheck, color: 'var(--accent)', label: 'Checked: applies and parses' },
    applies: { icon: CircleDashed, color: 'var(--text-muted)', label: 'Applies, syntax not checked' },
    breaksSyntax: { icon: TriangleAlert, color: 'var(--warning)', label: 'Breaks the syntax' },
    doesNotApply: { icon: CircleX, color: 'var(--danger)', label: 'Does not apply' },
  };

  /** Only a `whole` fix is checked, and can be applied. */
  const props: { edits: Edit[]; progress: 'arriving' | 'whole' | 'cutOff' } = $props();
  const { scope } = getChat();

  // The answer is split afresh on every change, so equal edits arrive as new objects.
  const editsJson = $derived(JSON.stringify(props.edits));
  const edits = $derived(JSON.parse(editsJson) as Edit[]);
  const progress = $derived(props.progress);
  const check = new Resource((signal) =>
    progress === 'whole' ? client.chat.fixes.check({ ...scope, edits }, { signal }) : null,
  );
  const files = $derived(check.value?.files.length ? check.value.files.map(showHunks) : edits.map(showEdit));
  let applied = $derived(check.value?.applied);
  let confirming = $state(false);
  let undoProblem = $state.raw<Problem>();
  const problem = $derived(undoProblem ?? check.problem);

  let recorded: Undoable | undefined;

  async function apply(target: FixTarget): Promise<void> {
    // The history can outlast this card.
    const request = { ...scope, edits, target };
    let fix = (applied = await client.chat.fixes.apply(request));
    announce(describeApplied(fix));
    recorded = undoHistory.record({
      name: `Applied the fix to ${listSome(fix.paths)}`,
      undo: () => client.chat.fixes.undo({ repo: scope.repo, id: fix.id }).then(check.reload),
      redo: async () => (fix = applied = await client.chat.fixes.apply(request)),
    });
  }

  async function undo({ id }: AppliedFix): Promise<void> {
    try {
      await client.chat.fixes.undo({ repo: scope.repo, id });
      if (recorded) undoHistory.forget(recorded);
      undoProblem = undefined;
      announce('The fix was undone.');
      check.reload();
    } catch (error) {
      undoProblem = problemOf(error);
    }
  }
</script>

<!-- The fix may have been discarded in a terminal or an editor. -->
<svelte:window onfocus={() => applied && check.reload()} />

<section aria-label="Suggested fix">
  {#each files as file, index (index)}<FileDiff {file} />{/each}
  <div class="outcome small hstack-tight">
    {#if applied}
      {const fix = $derived(applied)}
      {#if fix.changedSince}<TriangleAlert size={14} color="var(--warning)" />{:else}<CircleCheck
          size={14}
          color="var(--accent)"
        />{/if}
      <span class="label">{fix.changedSince ? 'Applied, and changed since' : describeApplied(fix)}</span>
      {#if fix.target !== 'workingTree'}
        <IconButton
          icon={Copy}
          size="small"
          label={fix.target === 'patch' ? 'Copy the path' : 'Copy the name'}
          onclick={() => copyText(fix.location)}
        />
      {/if}
      <Button size="small" onclick={() => undo(fix)}>Undo</Button>
    {:else if check.value}
      {const mark = $derived(MARKS[check.value.state])}
      <mark.icon size={14} color={mark.color} />
      <span class="label">{mark.label}</span>
      {#if check.value.state !== 'doesNotApply'}
        <Button size="small" onclick={() => (confirming = true)}>Apply…</Button>
      {/if}
    {:else if progress === 'cutOff'}
      <TriangleAlert size={14} color="var(--warning)" />
      <span class="label">Incomplete, so it cannot be applied</span>
    {:else if check.problem}
      <span class="label muted">Not checked</span>
    {:else}
      <Spinner />
      <span class="label muted">{progress === 'whole' ? 'Checking…' : 'Checked when the answer ends'}</span>
    {/if}
  </div>
  {#if applied && applied.target !== 'workingTree'}
    <p class="muted mono">{applied.location}</p>
  {:else if !applied && check.value?.reason}
    <p class="muted small"><Prose text={check.value.reason} /></p>
  {/if}
</section>
{#if problem}<ProblemView {problem} onretry={check.problem && check.reload} />{/if}

{#if confirming && check.value}
  <ApplyDialog check={check.value} onapply={apply} onclose={() => (confirming = false)} />
{/if}

<style>
  section {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .outcome {
    min-height: 32px;
    padding: 0 4px 0 8px;
  }
  .label {
    flex: 1;
  }
  p {
    padding: 0 8px 8px 28px;
    overflow-wrap: anywhere;
  }
</style>
