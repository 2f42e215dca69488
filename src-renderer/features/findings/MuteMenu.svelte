<script lang="ts">
  import BellOff from '@lucide/svelte/icons/bell-off';
  import type { Finding } from '#contract/finding.ts';
  import { Button, Menu, toastProblem } from '../../ui/index.ts';
  import { getFindings } from './findings.svelte.ts';

  let { finding }: { finding: Finding } = $props();
  const { decisions } = getFindings();

  /** The file, each folder above it, then the repository. */
  const entries = $derived.by(() => {
    const { rule, path: file } = finding;
    const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1)).reverse();
    return [file, ...folders, ''].map((path) => ({
      label: `Mute ${rule} in ${path === file ? 'this file' : path || 'this repository'}`,
      run: () => decisions.mute({ rule, path }).catch(toastProblem),
    }));
  });
</script>

<Menu {entries}>
  {#snippet trigger(props)}
    <Button {...props} variant="ghost" size="small" icon={BellOff}>Mute</Button>
  {/snippet}
</Menu>
