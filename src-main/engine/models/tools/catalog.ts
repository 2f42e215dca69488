import { readDiffTool } from './diff.ts';
import { listFilesTool, readFileTool } from './files.ts';
import { grepTool } from './grep.ts';
import { blameTool, logTool } from './history.ts';
import { findReferencesTool, findSymbolsTool, impactTool } from './symbols.ts';
import type { ReviewTool, ToolDefinition, ToolContext } from './tool.ts';

export const TOOLS: readonly ToolDefinition[] = [
  readFileTool,
  readDiffTool,
  listFilesTool,
  grepTool,
  findSymbolsTool,
  findReferencesTool,
  impactTool,
  logTool,
  blameTool,
];

/** For chat, reviewers and MCP. They read the subject's snapshots and history, and nothing else. */
export function createTools(context: ToolContext): ReviewTool[] {
  return TOOLS.map((tool) => tool.bind(context));
}
