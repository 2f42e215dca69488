import { problemOf, type Problem } from '#contract/errors.ts';

export interface Toast {
  id: number;
  message: string;
  problem?: Problem;
  action?: { label: string; run(): unknown };
  /** Stays until it is dismissed. */
  sticky?: boolean;
  /** It takes the place of an earlier toast on the same topic. By default that is its message. */
  topic?: string;
}

interface Question {
  title: string;
  message: string;
  /** A verb, for the button that agrees. */
  action: string;
  danger?: boolean;
}

/** What `Feedback.svelte` draws. Everything else goes through the functions below. */
class Feedback {
  toasts = $state.raw<readonly Toast[]>([]);
  question = $state.raw<Question & { answer(agreed: boolean): void }>();
  announcement = $state.raw({ text: '' });
  /** Set while the window's banner says that the connection is lost. */
  isDisconnected = $state(false);
  #lastId = 0;

  show(toast: Omit<Toast, 'id'>): void {
    const others = this.toasts.filter(
      ({ topic, message }) => (topic ?? message) !== (toast.topic ?? toast.message),
    );
    this.toasts = [...others, { ...toast, id: ++this.#lastId }];
    announce(toast.message);
  }

  dismiss(id: number): void {
    this.toasts = this.toasts.filter((toast) => toast.id !== id);
  }
}

export const feedback = new Feedback();

/** For a confirmation or an Undo. A failure belongs in the pane that failed. */
export function toast(message: string, options: Pick<Toast, 'action' | 'sticky' | 'topic'> = {}): void {
  feedback.show({ message, ...options });
}

export function setDisconnected(isDisconnected: boolean): void {
  feedback.isDisconnected = isDisconnected;
}

/** The banner gives the cause and the next step, so the place that failed need only say what is missing. */
export function isSaidInBanner({ code }: Problem): boolean {
  return feedback.isDisconnected && code === 'ENGINE_GONE';
}

/** For a failure that has no pane of its own, such as a command's. */
export function toastProblem(error: unknown): void {
  const problem = problemOf(error);
  if (!isSaidInBanner(problem)) feedback.show({ message: problem.message, problem, sticky: true });
}

/** Says a milestone to screen readers, through the window's one polite live region. */
export function announce(text: string): void {
  feedback.announcement = { text };
}

export function confirm(question: Question): Promise<boolean> {
  feedback.question?.answer(false);
  return new Promise((resolve) => {
    feedback.question = {
      ...question,
      answer(agreed) {
        feedback.question = undefined;
        resolve(agreed);
      },
    };
  });
}

export async function copyText(text: string, confirmation = 'Copied'): Promise<void> {
  await navigator.clipboard.writeText(text).then(() => toast(confirmation), toastProblem);
}
