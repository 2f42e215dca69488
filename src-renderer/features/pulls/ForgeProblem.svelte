<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '#contract/errors.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, ProblemView } from '../../ui/index.ts';
  import HostQuestion from './HostQuestion.svelte';

  const MENDED_IN_SETTINGS = /^[A-Z]+_(NO_TOKEN|TOKEN_INVALID|FORBIDDEN|READ_ONLY|NOT_FOUND|HOST_UNTRUSTED)$/;

  interface Props {
    problem: Problem;
    /** What was asked for. With it, an unknown host becomes a question. */
    asked?: { repo: string; pull?: string };
    onretry?: () => void;
    children?: Snippet;
  }

  let { problem, asked, onretry, children }: Props = $props();
</script>

{#if asked && problem.code === 'GITHUB_HOST_UNTRUSTED'}
  <HostQuestion {asked} onanswer={onretry} />
{:else}
  <ProblemView {problem} {onretry}>
    {@render children?.()}
    {#if MENDED_IN_SETTINGS.test(problem.code)}
      <Button size="small" onclick={() => commands.run('settings.github')}>Token settings</Button>
    {/if}
  </ProblemView>
{/if}
