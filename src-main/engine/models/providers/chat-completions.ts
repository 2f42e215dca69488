import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Endpoint } from '../provider.ts';

// Servers that speak Chat Completions differ in how they answer. The SDK is given the form that OpenAI's has.

interface Delta {
  reasoning?: unknown;
  reasoning_content?: unknown;
  tool_calls?: { function?: { arguments?: unknown } }[] | null;
}

interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  usage?: unknown;
}

const FINISH_REASONS: Record<string, string> = {
  eos: 'stop',
  eos_token: 'stop',
  end_turn: 'stop',
  stop_sequence: 'stop',
  tool_call: 'tool_calls',
  tool_use: 'tool_calls',
  max_tokens: 'length',
  model_length: 'length',
};

const frameOf = (data: unknown): string => `data: ${JSON.stringify(data)}\n\n`;

function parseChunk(text: string): Chunk | null {
  try {
    return Object(JSON.parse(text)) as Chunk;
  } catch {
    return null;
  }
}

/** A server that does not stream sends one completion, which becomes a stream of one chunk. */
async function eventsOf(
  response: Response,
  body: ReadableStream<BufferSource>,
): Promise<ReadableStream<string>> {
  if (!response.headers.get('content-type')?.includes('application/json'))
    return body.pipeThrough(new TextDecoderStream());
  const text = await response.text();
  const whole = parseChunk(text);
  for (const choice of whole?.choices ?? []) {
    const calls = choice.message?.tool_calls?.map((call, index) => ({ type: 'function', ...call, index }));
    choice.delta = { ...choice.message, tool_calls: calls };
  }
  return new Blob([whole ? `${frameOf(whole)}data: [DONE]\n\n` : text])
    .stream()
    .pipeThrough(new TextDecoderStream());
}

/** For the requests of one turn. */
export class ChatCompletions {
  /** Ollama and vLLM call the model's thinking `reasoning`, and read it back only under that name. */
  #usesReasoningField = false;

  adapt(fetch: Endpoint['fetch']): Endpoint['fetch'] {
    return async (url, init) => {
      const response = await fetch(url, { ...init, body: this.#renameReasoning(init?.body as string) });
      if (!response.ok || !response.body) return response;
      const frames = (await eventsOf(response, response.body))
        .pipeThrough(new EventSourceParserStream())
        .pipeThrough(this.#normalise())
        .pipeThrough(new TextEncoderStream());
      return new Response(frames, { headers: { 'content-type': 'text/event-stream' } });
    };
  }

  #renameReasoning(json: string): string {
    if (!this.#usesReasoningField) return json;
    const body = JSON.parse(json) as { messages: Delta[] };
    const messages = body.messages.map(({ reasoning_content: reasoning, ...rest }) => ({
      reasoning,
      ...rest,
    }));
    return JSON.stringify({ ...body, messages });
  }

  /** An answer is whole once it has a finish reason or `[DONE]`. With neither, it gets no reason, and fails. */
  #normalise(): TransformStream<{ data: string }, string> {
    let finishReason: string | undefined;
    return new TransformStream({
      transform: ({ data }, output) => {
        if (data.trim() === '[DONE]') return void (finishReason ??= 'stop');
        const chunk = parseChunk(data);
        if (!chunk) return output.enqueue(`data: ${data}\n\n`);
        if (chunk.usage) chunk.choices ??= [];
        for (const choice of chunk.choices ?? []) {
          const { delta, finish_reason: reason } = choice;
          if (reason) finishReason = FINISH_REASONS[reason.toLowerCase()] ?? reason.toLowerCase();
          choice.finish_reason = null;
          if (delta?.reasoning && !delta.reasoning_content) this.#usesReasoningField = true;
          for (const { function: called } of delta?.tool_calls ?? [])
            if (called?.arguments instanceof Object) called.arguments = JSON.stringify(called.arguments);
        }
        output.enqueue(frameOf(chunk));
      },
      flush(output) {
        if (finishReason)
          output.enqueue(frameOf({ choices: [{ index: 0, delta: {}, finish_reason: finishReason }] }));
      },
    });
  }
}
