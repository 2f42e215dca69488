<script lang="ts" module>
  /** Below this, the names in a graph are hard to read. */
  const READABLE_ZOOM = 0.9;
  const MARGIN_PX = 20;
  /** On both sides, and for a scroll bar. */
  const MARGINS_PX = 3 * MARGIN_PX;

  /** The widest drawing that opens readable and whole in a frame of this width. */
  export const readableWidthIn = (frameWidth: number): number => (frameWidth - MARGINS_PX) / READABLE_ZOOM;
</script>

<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { flushSync, untrack, type Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { on } from 'svelte/events';
  import { CommandButton, useCommands } from '../../../commands/index.ts';
  import { getOverview } from '../overview.svelte.ts';

  const ZOOM = { least: 0.2, most: 2, step: 1.25, perWheelPx: 0.002 };
  /** For a frame too narrow for the least of graphs, which is then scrolled sideways. */
  const LEAST_OPENING_ZOOM = 0.7;

  interface Props {
    width: number;
    height: number;
    /** What to have in the middle at first, where the graph does not fit. */
    start: { x: number; y: number };
    keepPlace: Attachment<HTMLElement>;
    /** Measured outside the scroll bars, whose coming and going would change the fit. */
    frameWidth: number;
    children: Snippet;
  }

  /** Fits, zooms and pans a drawing of that size. */
  let { width, height, start, keepPlace, frameWidth = $bindable(), children }: Props = $props();

  const { graph, scrolled } = getOverview();
  let scroller = $state<HTMLElement>();
  let frameHeight = $state(0);

  const fitTo = (room: number, size: number): number => Math.min(1, (room - MARGINS_PX) / size);
  const fitted = $derived(
    Math.max(ZOOM.least, Math.min(fitTo(frameWidth, width), fitTo(frameHeight, height))),
  );
  const opening = $derived(
    fitted >= READABLE_ZOOM ? fitted : Math.max(LEAST_OPENING_ZOOM, fitTo(frameWidth, width)),
  );
  const zoom = $derived(graph.zoom ?? opening);

  /** Keeps the point under the pointer, or else the middle, where it is. */
  function zoomTo(wanted: number, at?: { clientX: number; clientY: number }): void {
    const drawing = scroller?.firstElementChild;
    if (!scroller || !drawing) return;
    const [view, before] = [scroller.getBoundingClientRect(), drawing.getBoundingClientRect()];
    const { clientX, clientY } = at ?? {
      clientX: view.x + view.width / 2,
      clientY: view.y + view.height / 2,
    };
    graph.zoom = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
    flushSync();
    const after = drawing.getBoundingClientRect();
    scroller.scrollBy(
      after.x + ((clientX - before.x) * after.width) / before.width - clientX,
      after.y + ((clientY - before.y) * after.height) / before.height - clientY,
    );
  }

  /** A pinch on a touchpad arrives as the wheel with Ctrl. */
  function onwheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomTo(zoom * Math.exp(-event.deltaY * ZOOM.perWheelPx), event);
  }

  function onpointerdown({ target, button, pointerId, pointerType, offsetX, offsetY }: PointerEvent): void {
    if (!scroller || button !== 0 || pointerType !== 'mouse' || (target as Element).closest('button')) return;
    const isOnScrollBar =
      target === scroller && (offsetX >= scroller.clientWidth || offsetY >= scroller.clientHeight);
    if (!isOnScrollBar) scroller.setPointerCapture(pointerId);
  }

  function onpointermove({ pointerId, movementX, movementY }: PointerEvent): void {
    if (scroller?.hasPointerCapture(pointerId)) scroller.scrollBy(-movementX, -movementY);
  }

  const isMeasured = $derived(frameWidth > 0);
  $effect(() => {
    const element = scroller;
    if (!element || !isMeasured) return;
    untrack(() => {
      if (!scrolled.graph)
        element.scrollTo(
          start.x * zoom + MARGIN_PX - frameWidth / 2,
          start.y * zoom + MARGIN_PX - frameHeight / 2,
        );
      keepPlace(element);
    });
    const stops = [
      on(element, 'wheel', onwheel, { passive: false }),
      on(element, 'pointerdown', onpointerdown),
      on(element, 'pointermove', onpointermove),
    ];
    return () => stops.forEach((stop) => stop());
  });

  useCommands({
    'graph.zoomIn': { run: () => zoomTo(zoom * ZOOM.step), enabled: () => zoom < ZOOM.most },
    'graph.zoomOut': { run: () => zoomTo(zoom / ZOOM.step), enabled: () => zoom > ZOOM.least },
    'graph.fit': () => zoomTo(fitted),
  });
</script>

<div class="frame" bind:offsetWidth={frameWidth} bind:offsetHeight={frameHeight}>
  <div class="scroller" style:padding="{MARGIN_PX}px" bind:this={scroller}>
    <div class="drawing" style:width="{width * zoom}px" style:height="{height * zoom}px">
      <div class="scaled" style:scale={zoom}>{@render children()}</div>
    </div>
  </div>
  <div class="zoom floating hstack" role="group" aria-label="Zoom">
    <CommandButton command="graph.zoomOut" icon={ZoomOut} size="small" />
    <output class="small numeric">{Math.round(zoom * 100)}%</output>
    <CommandButton command="graph.zoomIn" icon={ZoomIn} size="small" />
    <CommandButton command="graph.fit" icon={Maximize} size="small" />
  </div>
</div>

<style>
  .frame {
    position: relative;
    flex: 1;
  }
  .scroller {
    position: absolute;
    inset: 0;
    display: grid;
    overflow: auto;
    cursor: grab;
    user-select: none;
  }
  .drawing {
    position: relative;
    margin: auto;
    /* The unscaled graph must not add to what can be scrolled. */
    overflow: clip;
    overflow-clip-margin: 8px;
  }
  .scaled {
    position: absolute;
    transform-origin: 0 0;
  }
  .zoom {
    position: absolute;
    z-index: 1;
    right: 20px;
    bottom: 16px;
    gap: 0;
    padding: 2px;
  }
  output {
    width: 5ch;
    text-align: center;
  }
</style>
