/** The tours: walks through the built program that show each documented field, with a value in it. */
import { testCli } from '../../support/cli.ts';
import { erasing } from './erasing.ts';
import { everyday } from './everyday.ts';
import { faults } from './faults.ts';
import { fleet } from './fleet.ts';
import { landing } from './landing.ts';
import { largeBrief } from './large-brief.ts';
import { messages } from './messages.ts';
import { planner } from './planner.ts';
import { planning } from './planning.ts';
import { queue } from './queue.ts';
import { requests } from './requests.ts';
import { review } from './review.ts';
import { tools } from './tools.ts';
import { walkerOn } from './walker.ts';

/** These share one board, each in projects of its own. It becomes the fixture of a new format. */
export async function fillBoard(cli: ReturnType<typeof testCli>) {
  const walker = walkerOn(cli);
  for (const tour of [everyday, planning, messages, landing, queue, requests, review, fleet]) await tour(walker);
  await walker.walk('lead: events --after 0 --limit 1000');
  return walker.answers;
}

async function onOwnBoard(tour: typeof everyday) {
  const walker = walkerOn(testCli());
  await tour(walker);
  return walker.answers;
}

export async function takeAllTours() {
  return (
    await Promise.all([fillBoard(testCli()), ...[tools, faults, erasing, largeBrief, planner].map(onOwnBoard)])
  ).flat();
}
