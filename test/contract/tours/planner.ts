/** A plan from a document: shown, accepted, and refused. */
import { write } from '../../support/repository.ts';
import { repositoryFor, type Walker } from './walker.ts';

const PLANNER = `#!/bin/sh
printf '# Shop\\n' > "$T2A_PLAN_FILE"
printf '## Task %s: Part\\nDepends on: %s\\nSource: 1\\n- [ ] It works\\n' 1 none 2 1 >> "$T2A_PLAN_FILE"
echo Shipping is left out.
`;

const TOUR = `
lead: project add planned
lead: plan notes.md --with ./planner
lead: plan notes.md --with ./planner --yes
lead: plan --goal Shop --with ./nonsense`;

export async function planner(walker: Walker) {
  const root = repositoryFor(walker, 'planned', { 'notes.md': '- [ ] Cart\n- [ ] Ship\n', planner: PLANNER });
  write(root, 'nonsense', '#!/bin/sh\necho Lorem > "$T2A_PLAN_FILE"\n');
  await walker.walk(TOUR, { cwd: root });
}
