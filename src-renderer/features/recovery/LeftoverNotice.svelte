<script lang="ts">
  import { Button, Notice } from '../../ui/index.ts';
  import { describeLeftover, getSession } from '../workspace/index.ts';

  const session = getSession();
</script>

{#snippet decide()}
  <Button size="small" onclick={() => (session.dialog = { kind: 'recovery' })}>Resume or exit…</Button>
{/snippet}

{#if session.leftover}
  <div class="small">
    <Notice tone="warning" actions={session.leftover.owner === 'none' ? decide : undefined}>
      <p>{describeLeftover(session.leftover)}</p>
      {#if session.leftover.owner === 'other'}<p class="muted">
          You can still open changes without checking them out.
        </p>{/if}
    </Notice>
  </div>
{/if}

<style>
  div {
    padding: 8px;
    border-bottom: 1px solid var(--border);
  }
</style>
