import { Graph, graphlib, layout, type Point } from '@dagrejs/dagre';
import type { ImpactPlace, ImpactSource, ImpactUser } from '#contract/overview.ts';

export const NODE = { width: 232, height: 44 };
const GAP = { ranks: 56, nodes: 6, clusters: 24 };

export interface GraphNode extends Point {
  /** Its place's id, with a number after it where the symbol is drawn again. */
  key: string;
  /** What a click opens: a broken use before all else, then a changed symbol, then a use. */
  place: ImpactPlace;
  /** Null for a user that did not change, or whose own users are not drawn. */
  source: ImpactSource | null;
  /** Its worst link to a changed symbol. Null where it uses none in its cluster. */
  use: ImpactUser | null;
}

export interface GraphEdge {
  /** The keys of its nodes. */
  from: string;
  to: string;
  use: ImpactUser;
  /** SVG path data. */
  path: string;
}

export interface ImpactGraph {
  /** By key, in the order of reading: each cluster from left to right, and from the top down. */
  nodes: Map<string, GraphNode>;
  /** Broken ones last, so that they are drawn on top. */
  edges: GraphEdge[];
  width: number;
  height: number;
}

/** Leaves and enters its nodes level, and passes through the bends that dagre keeps clear of other nodes. */
function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      if (!last) return `M${x} ${y}`;
      const middle = (last.x + x) / 2;
      return `C${middle} ${last.y} ${middle} ${y} ${x} ${y}`;
    })
    .join('');
}

const severity = ({ link }: ImpactUser): number => (link === 'broken' ? 2 : link === 'doubtful' ? 1 : 0);

interface Cluster {
  sources: ImpactSource[];
  graph: Graph;
}

const linksOf = (sources: readonly ImpactSource[]): { from: string; to: ImpactUser }[] =>
  sources.flatMap(({ id, users }) => users.map((to) => ({ from: id, to })));

/**
 * Dagre would shuffle unconnected parts, so each is laid out alone. One that is too wide is cut at its middle column,
 * whose symbols are then drawn in both halves.
 */
function clustersOf(sources: readonly ImpactSource[], maxWidth: number): Cluster[] {
  const whole = new Graph();
  for (const { from, to } of linksOf(sources)) whole.setEdge(from, to.id);
  return graphlib.alg.components(whole).flatMap((ids) => {
    const own = sources.filter(({ id }) => ids.includes(id));
    const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: GAP.ranks, nodesep: GAP.nodes, edgesep: 4 });
    for (const id of ids) graph.setNode(id, { ...NODE });
    for (const { from, to } of linksOf(own)) graph.setEdge(from, to.id, {});
    layout(graph);

    const xOf = ({ id }: ImpactSource): number => graph.node(id).x;
    const columns = [...new Set(own.map(xOf))].sort((a, b) => a - b);
    const middle = columns[Math.ceil(columns.length / 2)];
    if (graph.graph().width <= maxWidth || middle === undefined) return [{ sources: own, graph }];
    const halves = Map.groupBy(own, (source) => xOf(source) < middle);
    return [...halves.values()].flatMap((half) => clustersOf(half, maxWidth));
  });
}

/** The most that whole columns can take up of this width. There are never fewer than two. */
export function widthOfColumnsIn(room: number): number {
  const pitch = NODE.width + GAP.ranks;
  return Math.max(2, Math.floor((room + GAP.ranks) / pitch)) * pitch - GAP.ranks;
}

/** Stacks the clusters in the order of their first sources. */
export function layOut(sources: readonly ImpactSource[], maxWidth: number): ImpactGraph {
  const sourceById = new Map(sources.map((source) => [source.id, source]));
  const rankOf = (cluster: Cluster): number => sources.findIndex((one) => one === cluster.sources[0]);
  const clusters = clustersOf(sources, maxWidth).sort((a, b) => rankOf(a) - rankOf(b));

  const result: ImpactGraph = { nodes: new Map(), edges: [], width: 0, height: -GAP.clusters };
  for (const [index, { sources: members, graph }] of clusters.entries()) {
    const top = result.height + GAP.clusters;
    const [ids, own] = [graph.nodes(), linksOf(members)];
    const linksTo = Map.groupBy(own, ({ to }) => to.id);
    const drawnBefore = new Set(result.nodes.keys());
    const keyOf = (id: string): string => (drawnBefore.has(id) ? `${id} ${index}` : id);

    const centreOf = (id: string): Point => ({ x: graph.node(id).x, y: graph.node(id).y + top });
    for (const id of ids.toSorted((a, b) => centreOf(a).x - centreOf(b).x || centreOf(a).y - centreOf(b).y)) {
      const source = sourceById.get(id) ?? null;
      const [use = null] = (linksTo.get(id) ?? [])
        .map(({ to }) => to)
        .sort((a, b) => severity(b) - severity(a));
      const place = use && severity(use) > 0 ? use : (source ?? use);
      const [key, { x, y }] = [keyOf(id), centreOf(id)];
      if (place)
        result.nodes.set(key, { key, place, source, use, x: x - NODE.width / 2, y: y - NODE.height / 2 });
    }
    for (const { from, to } of own) {
      const [start, end] = [centreOf(from), centreOf(to.id)];
      // In a cycle, one edge has to run backwards.
      const half = (Math.sign(end.x - start.x) * NODE.width) / 2;
      // Dagre gives a point in each gap between columns, and one in each column that the edge crosses.
      const crossings = (graph.edge(from, to.id).points as Point[])
        .slice(1, -1)
        .filter((_, index) => index % 2 === 1)
        .flatMap(({ x, y }) => [x - half, x + half].map((side) => ({ x: side, y: y + top })));
      const points = [{ ...start, x: start.x + half }, ...crossings, { ...end, x: end.x - half }];
      result.edges.push({ from: keyOf(from), to: keyOf(to.id), use: to, path: curveThrough(points) });
    }
    result.width = Math.max(result.width, graph.graph().width);
    result.height = top + graph.graph().height;
  }
  result.edges.sort((a, b) => severity(a.use) - severity(b.use));
  return result;
}

/** Left and right follow an edge. Up and down stay in the column. */
export function neighbourOf({ nodes, edges }: ImpactGraph, id: string, key: string): string | undefined {
  const here = nodes.get(id);
  if (!here) return undefined;
  const linked = new Set(edges.flatMap(({ from, to }) => (from === id ? to : to === id ? from : [])));
  const fits: Record<string, ((node: GraphNode) => boolean) | undefined> = {
    ArrowLeft: (node) => node.x < here.x && linked.has(node.key),
    ArrowRight: (node) => node.x > here.x && linked.has(node.key),
    ArrowUp: ({ x, y }) => x === here.x && y < here.y,
    ArrowDown: ({ x, y }) => x === here.x && y > here.y,
  };
  const distance = ({ x, y }: Point): number => Math.hypot(x - here.x, y - here.y);
  const [nearest] = [...nodes.values()]
    .filter((node) => fits[key]?.(node))
    .sort((a, b) => distance(a) - distance(b));
  return nearest?.key;
}
