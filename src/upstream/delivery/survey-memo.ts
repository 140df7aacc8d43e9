import { fingerprint } from '../../base/digest.js';
import { once } from '../../base/once.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Notes } from '../notes/notes.js';
import type { InFiles } from './contents.js';
import type { Lead } from './fix.js';
import type { Scope } from './scope.js';
import type { Answer, Look, Survey } from './survey.js';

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
    private readonly notes: Notes,
    private readonly access: Access,
  ) {
    this.#key = fingerprint(scope);
  }

  follow(leads: Lead[]): Promise<Map<Lead, Answer>> {
    return this.#ask(
      'follow',
      leads,
      (survey, fresh) => survey.follow(fresh),
      ({ trace, problems }) => !trace?.provisional && problems.length === 0,
    );
  }

  look(looks: Look[]): Promise<Map<Look, InFiles>> {
    return this.#ask(
      'look',
      looks,
      (survey, fresh) => survey.look(fresh),
      (inFiles) => inFiles !== 'unread',
    );
  }

  areElsewhere(leads: Lead[], branches: string[]): Promise<Map<Lead, boolean>> {
    return this.#ask(`among ${fingerprint(branches)}`, leads, (survey, fresh) => survey.areElsewhere(fresh, branches));
  }

  readonly #open = once(async (): Promise<Survey> => {
    this.access.progress('reading the history');
    const { Survey } = await import('./survey.js');
    const [survey, shallow] = await Promise.all([
      Survey.open(this.repository, this.notes, this.scope),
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
