<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import type { ImpactPlace, ImpactSource } from '#contract/overview.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { distinctEndings } from '../path-endings.ts';
  import EdgeLine from './EdgeLine.svelte';
  import GraphNode from './GraphNode.svelte';
  import { layOut, neighbourOf, NODE, widthOfColumnsIn } from './layout.ts';
  import Viewport, { readableWidthIn } from './Viewport.svelte';

  interface Props {
    /** The graph opens on the first. */
    sources: readonly ImpactSource[];
    /** The key of the node that is the graph's one tab stop. */
    current: string;
    keepPlace: Attachment<HTMLElement>;
  }

  let { sources, current = $bindable(), keepPlace }: Props = $props();

  const workspace = getWorkspace();
  let frameWidth = $state(0);
  /** In whole columns, so that the graph is not laid out again for each pixel of a resize. */
  const maxWidth = $derived(frameWidth > 0 ? widthOfColumnsIn(readableWidthIn(frameWidth)) : Infinity);
  const graph = $derived(layOut(sources, maxWidth));
  const tabStop = $derived(graph.nodes.has(current) ? current : sources[0]?.id);
  const first = $derived(graph.nodes.get(sources[0]?.id ?? '') ?? { x: 0, y: 0 });
  const endings = $derived(distinctEndings([...graph.nodes.values()].map(({ place }) => place)));
  /** Under the pointer, or focused. */
  let traced = $state<string>();
  const tracedEdges = $derived(graph.edges.filter(({ from, to }) => from === traced || to === traced));
  let canvas = $state<HTMLElement>();

  function open({ path, side, line, column }: ImpactPlace): void {
    workspace.open({ path, side, line, column, preview: true, focus: true });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!event.key.startsWith('Arrow') || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = neighbourOf(graph, current, event.key);
    if (next) canvas?.querySelector<HTMLElement>(`[data-node="${CSS.escape(next)}"]`)?.focus();
  }
</script>

<Viewport
  width={graph.width}
  height={graph.height}
  start={{ x: first.x + NODE.width, y: first.y + NODE.height / 2 }}
  {keepPlace}
  bind:frameWidth
>
  <div
    role="group"
    aria-label="Changed symbols and their users"
    style:width="{graph.width}px"
    style:height="{graph.height}px"
    style:--node-width="{NODE.width}px"
    style:--node-height="{NODE.height}px"
    bind:this={canvas}
  >
    <svg aria-hidden="true" width={graph.width} height={graph.height}>
      {#each graph.edges as edge (edge.from + edge.to)}
        <EdgeLine path={edge.path} link={edge.use.link} traced={tracedEdges.includes(edge)} />
      {/each}
    </svg>
    {#each graph.nodes as [id, node] (id)}
      <GraphNode
        {node}
        ending={endings.get(node.place.path) ?? node.place.path}
        dimmed={traced !== undefined && !tracedEdges.some(({ from, to }) => from === id || to === id)}
        tabindex={id === tabStop ? 0 : -1}
        onclick={() => open(node.place)}
        onfocus={() => (current = traced = id)}
        onblur={() => (traced = undefined)}
        onpointerenter={() => (traced = id)}
        onpointerleave={() => (traced = undefined)}
        {onkeydown}
      />
    {/each}
  </div>
</Viewport>

<style>
  div {
    position: relative;
  }
  svg {
    display: block;
    overflow: visible;
  }
</style>
