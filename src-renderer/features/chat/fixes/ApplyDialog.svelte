<script lang="ts">
  import type { FixCheck, FixTarget } from '#contract/chat-fix.ts';
  import { listSome } from '#contract/wording.ts';
  import { Notice, Prose } from '../../../ui/index.ts';
  import FormDialog from '../FormDialog.svelte';
  import { TARGETS } from './targets.ts';

  interface Props {
    check: FixCheck;
    onapply: (target: FixTarget) => Promise<void>;
    onclose: () => void;
  }

  let { check, onapply, onclose }: Props = $props();
  let target = $derived(check.targets[0] ?? 'patch');
</script>

<FormDialog
  title="Apply this fix?"
  action={TARGETS[target].action}
  onsubmit={() => onapply(target)}
  {onclose}
>
  <p>It changes {listSome(check.files.map(({ path }) => path))}. You can undo it afterwards.</p>
  {#if check.reason}
    <Notice tone={check.state === 'breaksSyntax' ? 'warning' : 'neutral'}>
      <Prose text={check.reason} />
    </Notice>
  {/if}
  <div class="targets" role="radiogroup" aria-label="Where it goes">
    {#each check.targets as offered (offered)}
      <label>
        <input type="radio" name="fix-target" value={offered} bind:group={target} />
        <span>{TARGETS[offered].label}</span>
        <span class="detail muted small"><Prose text={TARGETS[offered].detail} /></span>
      </label>
    {/each}
  </div>
  {#if !check.targets.includes('workingTree')}
    <p class="muted small">
      Files on disk are changed only on your own branch, and not while a change is checked out for review.
    </p>
  {/if}
</FormDialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
  .targets {
    display: grid;
    gap: 8px;
  }
  label {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    column-gap: 8px;
  }
  input {
    margin: 0;
    outline-offset: 1px;
  }
  .detail {
    grid-column: 2;
  }
</style>
