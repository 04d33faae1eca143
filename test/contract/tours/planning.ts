/** Subtasks, epics, dates, changes to many tasks at once, and importing a plan. */
import { write } from '../../support/repository.ts';
import type { Walker } from './walker.ts';

const PLAN = '# Shop|## Task 1: Cart|Hold items.|### Task 1.1: Totals|Add up.|## Task 2: Pay|Depends on: Task 1';

const CHECKLIST = '## Task 1: Boxes|- [ ] Fold them|## Task 2: Labels|- [ ] Print them';

const TOUR = `
lead: project add plans
lead: task add Design
lead: task add Launch --epic --content Why --due 2020-01-01 --label big
lead: task add Build --parent @Launch --on @Design --due 2020-01-01
lead: task add Part --parent @Build --due 2999-01-01
lead: task add Later --parent @Launch --defer 2999-01-01
lead: task add --batch < [{"title":"Dated","defer":"2999-01-01","due":"2999-02-01"}]
ann: task claim @Later
ann: task claim @Design
ann: task add Found --defer 2999-01-01 --due 2999-02-01 --parent @Launch
ann: task add Noticed --status idea
ann: task next
ann: task done @Design --result Drawn
ann: task claim @Part --lease none
ann: brief
ann: task release @Part
lead: task show @Build
lead: task why @Later
lead: task list --where parent:@Launch
lead: graph
lead: status
lead: board
lead: task add Blocker
lead: task add Freed --on @Blocker
lead: task remove @Blocker --yes
lead: task add One
lead: task add Two
lead: task add Three --on @Two
lead: task update @One-@Two --label bulk --dry-run
lead: task update @One-@Two --label bulk
lead: task update --where label:bulk --priority high
lead: task update --where label:bulk --priority high --yes
lead: task move @One-@Two --top
lead: task assign @One,@Two --to ann
lead: task dep add @Two-@Three --on @One
lead: task approve @One-@Two
ann: task claim @One
ann: task release --where status:doing --yes
ann: task claim @One
ann: task block @One --reason Which?
lead: digest
lead: task unblock --where status:blocked --answer This --yes
ann: task claim @One
ann: task submit @One --result Made
lead: task reject @One --reason More --dry-run
lead: task approve --where status:review --yes
lead: task update @Three --status done --force
lead: task add Dropped --epic --on @Part
lead: task add Spare --parent @Dropped
lead: task add Gone --epic
lead: task add Small --parent @Gone
lead: task update @Gone --parent @Dropped
lead: task remove @Gone --dry-run
lead: task remove @Gone --yes
lead: task remove @Found,@Small --yes
lead: import - --format plan --dry-run < ${PLAN}
lead: import - --format plan < ${PLAN}
lead: import - --format markdown < ${CHECKLIST}
lead: import - --dry-run < ${CHECKLIST}
lead: import - --dry-run < id,title,due|1,Dated,2999-01-01
lead: import latin.csv --encoding windows-1252 --dry-run`;

export async function planning({ cli, walk }: Walker) {
  write(cli.home, 'latin.csv', 'title\nCafé\n');
  await walk(TOUR, { env: { T2A_PROJECT: 'plans' } });
}
