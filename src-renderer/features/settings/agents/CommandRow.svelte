<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { copyText, IconButton } from '../../../ui/index.ts';
  import Row from '../Row.svelte';

  let { label, command }: { label: string; command: string } = $props();
</script>

<Row {label}>
  <code class="small">{command}</code>
  <IconButton
    icon={Copy}
    size="small"
    label="Copy the command for {label}"
    onclick={() => copyText(command, 'Command copied')}
  />
</Row>

<style>
  code {
    flex: 1;
    min-width: 0;
    padding: 4px 8px;
    border-radius: var(--radius);
    background: var(--panel);
    overflow-wrap: anywhere;
    user-select: all;
  }
</style>
