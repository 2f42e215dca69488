<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import { connection } from '../client/index.ts';
  import { setDisconnected } from '../ui/index.ts';

  $effect.pre(() => setDisconnected(connection.lost));
</script>

{#if connection.lost}
  <p role="alert" class="small hstack">
    <Unplug size={14} />
    <span>
      <strong>Assay is not answering.</strong> Trying to reconnect. If <code>assay serve</code> has stopped, start
      it again and open the address it prints.
    </span>
  </p>
{/if}

<style>
  p {
    justify-content: center;
    padding: 6px 12px;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--warning) 14%, var(--surface));
  }
</style>
