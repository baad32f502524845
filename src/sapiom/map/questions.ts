import { sha256 } from '../sha256.ts';
import type { Agent, Edge, Graph, Label } from './model.ts';
import { distinct, groupBy } from './order.ts';

export const MODEL = 'jev-1.13.0';
export const STATE = 'A map of software agents, showing which of them start or notify which.';

const ROLES = {
  intake: 'Receives requests or data from outside and passes them in.',
  worker: 'Does one piece of the real work when it is asked to.',
  orchestrator: 'Splits work among other agents and decides what runs next.',
  reporter: 'Summarises results for people.',
  monitor: 'Watches something and raises the alarm when it goes wrong.',
  utility: 'A small shared service, or setup and upkeep.',
};
const RELATIONS = {
  hands_work_to: 'A gives B a task to carry out.',
  feeds_data_to: 'A produces data that B takes in.',
  monitors: 'A checks on B, or starts it to test it.',
};
const BOILERPLATE = /^(an? )?(new )?(sapiom )?(agent|orchestration)( project)?\.?$/i;

export interface Question {
  /** Changes with anything that could change the answer. */
  key: string;
  /** Stays the same while the agent or edge exists. */
  subject: string;
  instructions: object;
  criteria: Record<string, string>;
  show(label: Label): void;
}

export function questionsOn({ agents, edges }: Graph): Question[] {
  const bySlug = new Map(agents.map((agent) => [agent.slug, agent]));
  const outgoing = groupBy(edges, ({ from }) => from);
  const incoming = groupBy(edges, ({ to }) => to);
  const party = (name: string): object => ({ name, description: bySlug.get(name)?.description.slice(0, 200) });
  return [
    ...agents.filter(isDescribed).map((agent) => roleOf(agent, outgoing.get(agent.slug), incoming.get(agent.slug))),
    ...edges
      .filter(({ kind }) => kind === 'launch' || kind === 'event')
      .map((edge) => relationOf(edge, party(edge.from), party(edge.to))),
  ];
}

function isDescribed({ slug, description }: Agent): boolean {
  const text = description.trim();
  return text !== '' && text !== slug && !BOILERPLATE.test(text);
}

function roleOf(agent: Agent, outgoing: Edge[] = [], incoming: Edge[] = []): Question {
  const some = (names: string[] = []): string[] | undefined => (names.length > 0 ? distinct(names) : undefined);
  const facts = {
    name: agent.slug,
    description: agent.description.slice(0, 320),
    steps: some(agent.steps?.steps.map(({ id }) => id)),
    starts_agents: some(outgoing.filter(({ kind }) => kind === 'launch' || kind === 'timer').map(({ to }) => to)),
    emits_events_to: some(outgoing.filter(({ kind }) => kind === 'event').map(({ to }) => to)),
    started_by_or_receives_events_from: some(incoming.map(({ from }) => from)),
    runs_on_a_schedule: agent.triggers.some(({ kind }) => kind === 'schedule') || undefined,
  };
  const instructions = { task: 'Choose the role that fits this agent best.', agent: facts };
  return question(`role:${agent.slug}`, instructions, ROLES, (label) => (agent.role = label));
}

function relationOf(edge: Edge, A: object, B: object): Question {
  const { from, to, kind, eventType = '', evidence } = edge;
  const instructions = {
    task: 'Choose what agent A is to agent B.',
    A,
    B,
    connection: kind === 'event' ? `A emits the event ${eventType}, which starts B.` : 'A starts B.',
    code_evidence: evidence.slice(0, 6).map(({ text }) => text),
  };
  return question(`edge:${from}>${to}:${kind}:${eventType}`, instructions, RELATIONS, (label) => (edge.label = label));
}

function question(
  subject: string,
  instructions: object,
  criteria: Question['criteria'],
  show: Question['show'],
): Question {
  const asked = JSON.stringify([STATE, instructions, Object.entries(criteria), MODEL]);
  return { key: sha256(asked), subject, instructions, criteria, show };
}
