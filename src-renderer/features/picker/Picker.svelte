<script lang="ts">
  import { untrack } from 'svelte';
  import type { InboxTarget } from '#contract/inbox.ts';
  import { pullNumberOf } from '#contract/pulls.ts';
  import type { OpenMode } from '#contract/repo.ts';
  import { capitalised, count } from '#contract/wording.ts';
  import { Button, Dialog, Loaded, ProblemView, Segmented } from '../../ui/index.ts';
  import { getSession, OPEN_MODES, type Workspace } from '../workspace/index.ts';
  import BranchList from './BranchList.svelte';
  import { RangeChoice, type Target } from './choice.svelte.ts';
  import FetchButton from './FetchButton.svelte';
  import ModeQuestion from './ModeQuestion.svelte';
  import { followForgeWords } from '../pulls/index.ts';
  import PullDetails from './PullDetails.svelte';
  import PullList from './PullList.svelte';
  import RangeDetails from './RangeDetails.svelte';
  import { ReviewStart } from './start.svelte.ts';
  import StartProgress from './StartProgress.svelte';

  let props: { workspace: Workspace; start?: InboxTarget; startPull?: string; showsPulls?: boolean } =
    $props();

  const session = getSession();
  const { repo, whole: change } = untrack(() => props.workspace);
  const { start: named, startPull, showsPulls } = untrack(() => ({ ...props }));

  function firstTarget(): Target | undefined {
    if (named) return named;
    const pull = startPull ?? pullNumberOf(change?.range.branch ?? '')?.toString();
    if (pull !== undefined || showsPulls) return { kind: 'pull', pull };
    if (!change) return undefined;
    return change.range.uncommitted ? { kind: 'uncommitted' } : { kind: 'branch', name: change.range.branch };
  }

  const choice = new RangeChoice(repo, firstTarget());
  choice.withCommits = named?.kind === 'uncommitted' && named.withCommits;
  const starting = new ReviewStart(session);
  let preferredMode = $state(repo.isModeChosen ? repo.preferredMode : undefined);
  let isAskingMode = $state(false);
  /** The change was named from outside the picker, so it opens without a question. */
  let startsUnasked = named !== undefined;
  let pullMode = $state<OpenMode>((startPull && change?.mode) || 'readOnly');
  /** Set while a start waits for the range of this target. */
  let waitingTarget = $state.raw((named ?? startPull) === undefined ? undefined : choice.target);

  const words = followForgeWords(() => choice.repo.root);
  const isPull = $derived(choice.target?.kind === 'pull');

  const readOnlyBecause = $derived.by(() => {
    if (repo.bare) return 'A bare repository has no files to check out.';
    if (choice.target?.kind === 'uncommitted') return 'Uncommitted changes are read where they are.';
    return session.leftover?.owner === 'other'
      ? 'Another Assay process has a change checked out here.'
      : undefined;
  });
  /** Undefined until the reviewer has chosen one in this repository. */
  const mode = $derived(readOnlyBecause ? 'readOnly' : isPull ? pullMode : preferredMode);
  const dirtyFiles = $derived(choice.branches.value?.uncommittedPaths.length ?? 0);
  const obstacle = $derived(
    dirtyFiles > 0 ? `Commit or stash your ${count(dirtyFiles, 'uncommitted file')} first.` : undefined,
  );
  const warning = $derived(mode === 'reviewMode' ? obstacle : undefined);
  const modeNote = $derived(warning ?? readOnlyBecause ?? (mode && OPEN_MODES[mode].effect));

  function start(): void {
    waitingTarget = choice.isLoading ? choice.target : undefined;
    if (waitingTarget) return;
    const mustAsk = mode === undefined && !startsUnasked;
    startsUnasked = false;
    if (!choice.range || !choice.canStart) return;
    if (mustAsk) isAskingMode = true;
    else void starting.run(repo.root, choice.range, mode);
  }

  /** A pull request may be a stranger's code, so it reaches the disk only when asked for each time. */
  function chooseMode(chosen: OpenMode): void {
    if (isPull) pullMode = chosen;
    else preferredMode = chosen;
  }

  function startIn(chosen: OpenMode): void {
    isAskingMode = false;
    chooseMode(chosen);
    start();
  }

  function close(): void {
    if (starting.steps) starting.cancel();
    else session.dialog = null;
  }

  $effect(() => {
    void [choice.range, mode];
    starting.problem = undefined;
  });

  $effect(() => {
    if (!waitingTarget || choice.isLoading) return;
    if (JSON.stringify(waitingTarget) === JSON.stringify(choice.target)) untrack(start);
    else waitingTarget = undefined;
  });
</script>

<Dialog title="Choose a change" frame="flush" width={960} height={660} onclose={close} onconfirm={start}>
  <div class="columns">
    <div class="branches vstack" inert={starting.steps !== undefined}>
      <div class="source">
        <Segmented
          label="Source"
          options={[
            { value: 'branches', label: 'Branches' },
            { value: 'pulls', label: `${capitalised(words().pull)}s` },
          ]}
          bind:value={
            () => (isPull ? 'pulls' : 'branches'),
            (source) => (choice.target = source === 'pulls' ? { kind: 'pull' } : undefined)
          }
        />
      </div>
      {#if isPull}
        <PullList {choice} words={words()} />
      {:else}
        <Loaded resource={choice.branches} skeletonRows={8}>
          {#snippet children(list)}
            <BranchList {choice} {list} takesRanges />
            {#if list.hasRemote}<FetchButton repo={repo.root} onfetched={choice.branches.reload} />{/if}
          {/snippet}
        </Loaded>
      {/if}
    </div>

    <div class="details vstack">
      {#if starting.steps}
        <StartProgress steps={starting.steps} cancelling={starting.cancelling} />
      {:else if isPull}
        <PullDetails {choice} words={words()} />
      {:else}
        <RangeDetails {choice} />
      {/if}
      {#if starting.problem}
        <div class="refusal">
          <ProblemView problem={starting.problem} onretry={start}>
            {#if mode === 'reviewMode'}
              <Button size="small" variant="primary" onclick={() => startIn('readOnly')}>
                {OPEN_MODES.readOnly.choice}
              </Button>
            {/if}
          </ProblemView>
        </div>
      {/if}
    </div>
  </div>

  {#snippet footer()}
    <Segmented
      label="Mode"
      options={[
        { value: 'readOnly', label: OPEN_MODES.readOnly.choice },
        { value: 'reviewMode', label: OPEN_MODES.reviewMode.choice, disabled: readOnlyBecause !== undefined },
      ]}
      bind:value={() => mode, (chosen) => chosen && chooseMode(chosen)}
    />
    <p class={['note small', warning ? 'text-warning' : 'muted']}>{modeNote}</p>
    <Button disabled={starting.cancelling} onclick={close}>Cancel</Button>
    <Button variant="primary" disabled={!choice.canStart} busy={starting.steps !== undefined} onclick={start}>
      Start review
    </Button>
  {/snippet}
</Dialog>

{#if isAskingMode}
  <ModeQuestion repoName={repo.name} {obstacle} onanswer={startIn} onclose={() => (isAskingMode = false)} />
{/if}

<style>
  .columns {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(180px, 32%) minmax(0, 1fr);
    min-height: 0;
  }
  .branches {
    border-right: 1px solid var(--border);
    background: var(--panel);
  }
  .source {
    display: grid;
    padding: 8px 8px 0;
  }
  .details {
    overflow: auto;
  }
  .refusal {
    position: sticky;
    bottom: 0;
    padding: 12px 16px;
    border-top: 1px solid var(--border);
    background: var(--raised);
  }
  .note {
    flex: 1 1 120px;
    padding-left: 4px;
    line-height: 14px;
  }
</style>
