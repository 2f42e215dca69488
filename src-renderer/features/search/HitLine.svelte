<script lang="ts">
  import { printableName } from '#contract/printable.ts';
  import type { SearchHit } from '#contract/diff-aids.ts';

  /** So that the match shows in a narrow panel. */
  const MOST_CHARS_BEFORE = 16;
  const SIGNS = { added: '+', removed: '−', context: '' };

  let { hit }: { hit: SearchHit } = $props();

  const shown = (text: string): string => printableName(text.replaceAll('\t', ' '));
  const { before, match, after } = $derived(hit.excerpt);
  const lead = $derived.by(() => {
    if (before.length <= MOST_CHARS_BEFORE) return before;
    const kept = [...before].slice(1 - MOST_CHARS_BEFORE).join('');
    // The first word may have been cut, unless it is the one that holds the match.
    return `…${kept.replace(/^\w*(?=\W)/, '').trimStart()}`;
  });
</script>

<span class="line mono muted">{hit.line}</span>
<span class="sign mono {hit.kind}" role="img" aria-label={hit.kind === 'context' ? 'unchanged' : hit.kind}>
  {SIGNS[hit.kind]}
</span>
<code class="truncate muted" title={shown(before + match + after)}>
  {shown(lead)}<strong>{shown(match)}</strong>{shown(after)}
</code>

<style>
  .line {
    flex: none;
    min-width: 4ch;
    margin-left: -20px;
    text-align: right;
  }
  .sign {
    flex: none;
    width: 1ch;
    font-weight: 600;
  }
  .added {
    color: var(--added-text);
  }
  .removed {
    color: var(--removed-text);
  }
  strong {
    color: var(--text);
  }
</style>
