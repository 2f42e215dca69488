/** The branch that another is stacked on. */
export interface StackParent {
  name: string;
  /** The commit at which the upper branch's own commits start. The parent may since have moved on, or replaced it. */
  base: string;
  foundBy: 'upstream' | 'pull' | 'ancestry';
}

/** A branch's neighbours. Both are empty for one that lies alone on the trunk. */
export interface Stack {
  /** Nearest first, without the trunk. */
  below: StackParent[];
  /** Those stacked directly on it. */
  above: string[];
}
