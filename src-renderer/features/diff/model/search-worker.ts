import { findSpans } from './spans.ts';

onmessage = ({ data }: MessageEvent<{ lines: string[]; pattern: RegExp }>): void =>
  postMessage(findSpans(data.lines, data.pattern));
postMessage('ready');
