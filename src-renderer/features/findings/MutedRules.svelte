<script lang="ts">
  import BellOff from '@lucide/svelte/icons/bell-off';
  import { muteScopeWords } from '#contract/triage.ts';
  import { Button, timeAgo, toastProblem } from '../../ui/index.ts';
  import { getFindings } from './findings.svelte.ts';

  const findings = getFindings();
  const mutes = $derived(findings.mutes.value ?? []);
</script>

{#if mutes.length > 0}
  <section aria-label="Muted rules">
    <p class="small muted">Muted on every branch</p>
    <ul>
      {#each mutes as mute (`${mute.rule} ${mute.path}`)}
        {const words = $derived(`${mute.rule} in ${muteScopeWords(mute.path)}`)}
        <li>
          <BellOff size={14} color="var(--text-muted)" />
          <span class="truncate" title="{words}. Muted by {mute.who}, {timeAgo(mute.at)}">{words}</span>
          <Button
            size="small"
            aria-label="Unmute {words}"
            onclick={() => findings.decisions.unmute(mute).catch(toastProblem)}
          >
            Unmute
          </Button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section {
    flex: none;
    max-height: 40%;
    padding: 8px 12px;
    overflow-y: auto;
    border-bottom: 1px solid var(--border);
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px;
    padding: 2px 0;
  }
</style>
