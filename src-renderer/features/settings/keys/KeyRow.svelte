<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import X from '@lucide/svelte/icons/x';
  import { plainTitle, type CommandId } from '#contract/commands.ts';
  import { bindingOf, commands, isReserved, pressOf } from '../../../commands/index.ts';
  import { announce, Button, Kbd, keyCaps, toastProblem } from '../../../ui/index.ts';
  import { assignKey, isRebound, removeKey, resetKeys } from './rebinding.ts';

  let { id, owners }: { id: CommandId; owners: ReadonlyMap<string, readonly CommandId[]> } = $props();

  let recorder = $state<HTMLButtonElement>();
  let recording = $state(false);
  /** A key that was pressed and not taken: it is reserved, or another command's. */
  let refused = $state<string>();

  const title = $derived(plainTitle(id));
  const keys = $derived(commands.keysOf(id));
  const spoken = (binding: string): string => keyCaps(binding).join('+');
  const rivalsFor = (binding: string): string =>
    (owners.get(pressOf(binding)) ?? [])
      .filter((other) => other !== id)
      .map((other) => `“${plainTitle(other)}”`)
      .join(' and ');

  /** The button that was pressed may be gone afterwards, so the focus goes to one that stays. */
  function save(saving: Promise<void>, done: string): void {
    recording = false;
    refused = undefined;
    recorder?.focus();
    saving.then(() => announce(done), toastProblem);
  }

  const assign = (binding: string): void => save(assignKey(id, binding), `${title}: ${spoken(binding)}.`);

  function record(event: KeyboardEvent): void {
    const binding = recording ? bindingOf(event) : null;
    if (binding === null || /^(Shift\+)?Tab$/.test(binding)) return;
    // Escape must not reach the dialog, nor a shortcut the browser.
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (binding === 'Escape') [recording, refused] = [false, undefined];
    else if (isReserved(binding)) refused = binding;
    else if (rivalsFor(binding) !== '') [recording, refused] = [false, binding];
    else assign(binding);
  }

  function toggleRecording(): void {
    [recording, refused] = [!recording, undefined];
    // Safari does not focus a button that is clicked.
    recorder?.focus();
  }
</script>

<li aria-label={title}>
  <div class="line hstack">
    <span class="truncate grow" {title}>{title}</span>
    {#if isRebound(id)}
      <button
        class="action"
        title="Reset to the default"
        aria-label="Reset"
        onclick={() => save(resetKeys(id), `${title} has its default keys.`)}
      >
        <RotateCcw size={14} />
      </button>
    {/if}
    {#each keys as binding, at (at)}
      <button
        class="action key"
        title="Remove this key"
        onclick={() => save(removeKey(id, binding), `${spoken(binding)} removed.`)}
      >
        <span class="visually-hidden">Remove</span><Kbd keys={binding} /><X size={12} />
      </button>
    {/each}
    <button
      class={['action', recording && 'recording small']}
      title={recording ? undefined : 'Add a key'}
      aria-label={recording ? undefined : 'Add a key'}
      bind:this={recorder}
      onclick={toggleRecording}
      onkeydowncapture={record}
      onblur={() => (recording = false)}
    >
      {#if recording}Press a key, or Esc{:else}<Plus size={14} />{/if}
    </button>
  </div>

  {#if refused !== undefined}
    {const binding = $derived(refused)}
    <div class="note small hstack">
      {#if isReserved(binding)}
        <p class="grow" role="alert">
          <Kbd keys={binding} /> is needed to move around or edit text. Choose another.
        </p>
      {:else}
        <p class="grow" role="alert"><Kbd keys={binding} /> already runs {rivalsFor(binding)}.</p>
        <Button size="small" onclick={() => assign(binding)}>Use it here instead</Button>
        <Button size="small" variant="ghost" onclick={() => ((refused = undefined), recorder?.focus())}>
          Cancel
        </Button>
      {/if}
    </div>
  {/if}
  {#each keys.filter((binding) => rivalsFor(binding) !== '') as binding, at (at)}
    <p class="note small hstack">
      <Kbd keys={binding} /> is also set for {rivalsFor(binding)}. Only one will run.
    </p>
  {/each}
</li>

<style>
  li {
    list-style: none;
  }
  .line {
    gap: 2px;
    height: var(--control-height);
    margin-inline: -8px;
    padding: 0 2px 0 8px;
    border-radius: var(--radius);
  }
  .line:is(:hover, :focus-within) {
    background: var(--hover);
  }
  .action {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 2px;
    min-width: var(--row-height);
    height: var(--row-height);
    padding: 0 4px;
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  .action:hover {
    background: var(--selected-dim);
    color: var(--text);
  }
  .line:not(:hover, :focus-within) .key > :global(svg) {
    visibility: hidden;
  }
  .action.recording {
    padding: 0 8px;
    outline: 2px solid var(--accent);
    outline-offset: -2px;
    color: var(--text);
  }
  .note {
    gap: 4px;
    padding: 2px 0 6px;
    color: var(--warning);
  }
</style>
