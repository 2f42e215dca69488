<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import { TONE_COLORS } from './tone.ts';

  const ICONS = { neutral: Info, warning: TriangleAlert, danger: CircleAlert };

  let {
    tone = 'neutral',
    children,
    actions,
  }: { tone?: keyof typeof ICONS; children: Snippet; actions?: Snippet } = $props();
  const Glyph = $derived(ICONS[tone]);
</script>

<div class="notice" role={tone === 'danger' ? 'alert' : 'note'} style:--tone={TONE_COLORS[tone]}>
  <Glyph size={16} color="var(--tone)" />
  <div class="content vstack">
    {@render children()}
    {#if actions}<div class="actions">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    display: flex;
    flex: none;
    gap: 8px;
    padding: 8px 12px;
    border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--tone) 6%, transparent);
    text-align: left;
  }
  .notice > :global(svg) {
    margin-top: 2px;
  }
  .content {
    flex: 1;
    gap: 4px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    margin: 4px 0;
  }
</style>
