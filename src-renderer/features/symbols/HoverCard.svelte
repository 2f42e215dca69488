<script lang="ts">
  import { qualifiedName, type Hover } from '#contract/symbols.ts';
  import { count } from '#contract/wording.ts';
  import { PathLabel } from '../../ui/index.ts';
  import { Code } from '../diff/index.ts';
  import KindIcon from './KindIcon.svelte';
  import ResolutionMark from './ResolutionMark.svelte';

  let { hover }: { hover: Hover } = $props();
  const { symbol, resolution, others } = $derived(hover);
</script>

<div class="floating card" role="tooltip" aria-label={qualifiedName(symbol)}>
  <div class="signature"><Code code={symbol.signature} language={symbol.path} /></div>
  <div class="about muted small hstack-tight">
    <KindIcon kind={symbol.kind} />
    {#if symbol.container}<span>in {symbol.container} ·</span>{/if}
    <PathLabel path="{symbol.path}:{symbol.line}" />
    {#if others > 0}<span>or {count(others, 'other')}</span>{/if}
    <ResolutionMark {resolution} />
  </div>
</div>

<style>
  .card {
    max-width: min(560px, 80vw);
    font-family: var(--font-sans);
  }
  .signature {
    padding: 6px 10px;
    overflow-wrap: anywhere;
  }
  .about {
    padding: 4px 10px;
    border-top: 1px solid var(--border);
    white-space: nowrap;
  }
</style>
