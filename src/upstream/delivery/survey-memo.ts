import { fingerprint } from '../../base/digest.js';
import { once } from '../../base/once.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Lead } from './fixes.js';
import type { Survey } from './survey.js';
import type { Scope, Trace } from './trace.js';

/** A survey behind the cache. Commit ids fix the history, so an answer holds until one of the scope's tips moves. */
export class SurveyMemo {
  /** Known once an answer had to be worked out, as it always has in a shallow clone. */
  shallow = false;
  readonly #key: string;
  /** This run's answers, with those that are not fit for the cache. */
  readonly #answers = new Map<string, unknown>();

  constructor(
    readonly scope: Scope,
    private readonly repository: Repository,
    private readonly access: Access,
    private readonly fetchesBlobs: boolean,
  ) {
    this.#key = fingerprint(scope);
  }

  trace(leads: Lead[]): Promise<Map<Lead, Trace | null>> {
    return this.#ask(
      'trace',
      leads,
      (survey, fresh) => survey.trace(fresh),
      (trace) => !trace?.provisional,
    );
  }

  placeHeads(heads: string[]): Promise<Map<string, Lead | null>> {
    return this.#ask('head', heads, (survey, fresh) => survey.placeHeads(fresh));
  }

  async prsElsewhere(branches: string[]): Promise<number[]> {
    const answers = await this.#ask('elsewhere', [branches], async (survey) => [await survey.prsElsewhere(branches)]);
    return answers.get(branches) ?? [];
  }

  readonly #open = once(async (): Promise<Survey> => {
    this.access.progress('reading the history');
    const { Survey } = await import('./survey.js');
    const [survey, shallow] = await Promise.all([
      Survey.open(this.repository, this.scope, this.fetchesBlobs),
      this.repository.isShallow(),
    ]);
    this.shallow = shallow;
    return survey;
  });

  /** The answer to each question, from the cache or else from one pass of `work` over all that are new. */
  async #ask<Q, A>(
    kind: string,
    questions: Q[],
    work: (survey: Survey, fresh: Q[]) => Promise<A[]>,
    isFinal = (_: A): boolean => true,
  ): Promise<Map<Q, A>> {
    const { cache } = this.access;
    const keyOf = (question: Q): string => fingerprint([kind, this.#key, question]);
    for (const key of questions.map(keyOf)) {
      if (!this.#answers.has(key)) this.#answers.set(key, cache.get('delivery', key));
    }
    const fresh = questions.filter((question) => this.#answers.get(keyOf(question)) === undefined);
    const answers = fresh.length > 0 ? await work(await this.#open(), fresh) : [];
    for (const [index, answer] of answers.entries()) {
      const key = keyOf(fresh[index] as Q);
      this.#answers.set(key, answer);
      if (!this.shallow && isFinal(answer)) cache.set('delivery', key, answer);
    }
    return new Map(questions.map((question) => [question, this.#answers.get(keyOf(question)) as A]));
  }
}
