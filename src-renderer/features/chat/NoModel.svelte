<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import type { Problem } from '#contract/errors.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, EmptyState, Notice, Prose } from '../../ui/index.ts';
  import { AgentChooser } from '../settings/index.ts';

  /** `compact` goes under a conversation, which can still be read. */
  let { problem, compact = false }: { problem: Problem; compact?: boolean } = $props();
</script>

{#snippet action()}
  <Button
    variant="primary"
    size={compact ? 'small' : 'default'}
    onclick={() => commands.run('settings.open')}
  >
    Set up a model
  </Button>
{/snippet}

{#if compact}
  <Notice actions={action}><p><Prose text="{problem.message} {problem.hint}" /></p></Notice>
{:else}
  <div class="no-model">
    <EmptyState
      icon={KeyRound}
      title={problem.message.replace(/\.$/, '')}
      detail="{problem.hint} The diff, the symbols and the static checks work without one."
      children={action}
    />
    <div class="agents"><AgentChooser /></div>
  </div>
{/if}

<style>
  .no-model {
    display: grid;
    flex: 1;
    grid-template-columns: 100%;
    align-content: safe center;
    min-height: 0;
    overflow: auto;
  }
  .agents {
    padding: 0 12px 12px;
  }
</style>
