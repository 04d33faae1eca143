/** Which parents and prerequisites the tasks of another tool's store should have on the board. */

import type { Phrase } from '../../base/text/phrase.ts';
import type { Tx } from '../../board/transaction.ts';
import type { Warning } from './batch.ts';
import { dropEdgeToChild, everHadParent, pastEdges } from './earlier-links.ts';
import type { Arrival } from './keys.ts';
import { makeLinks, type WantedLink } from './links.ts';
import { ancestorsIn, type Parents } from './parents.ts';
import { nameOf, nameOfRef, type Resolver, type Target } from './references.ts';
import * as say from './wording.ts';

interface Link extends WantedLink {
  to: Target;
}

interface Linking {
  tx: Tx;
  arrivals: readonly Arrival[];
  parents: Parents;
  resolve: Resolver;
  warnings: Warning[];
}

const isCancelled = ({ source }: Target): boolean => source?.status === 'archive' && source.doneAt === undefined;

function parentLinks({ tx, arrivals, parents }: Linking): Link[] {
  const wasEdge = pastEdges(tx.db);
  const links = arrivals.flatMap((from): Link[] => {
    const to = parents.get(from);
    return to && !everHadParent(tx.db, from) ? [{ kind: 'parent', from, to, where: from.source.where }] : [];
  });
  // An edge that stands for a child works as it is, until a new child would inherit it and wait on its sibling.
  const joining = links.filter(({ from, to }) => !wasEdge(to, from) && !isCancelled(from));
  const growing = new Set(joining.flatMap(({ from }) => ancestorsIn(parents, from)));
  return links.filter(({ from, to }) => !wasEdge(to, from) || (growing.has(to) && dropEdgeToChild(tx, to, from)));
}

function prerequisiteLinks({ tx, arrivals, parents, resolve, warnings }: Linking): Link[] {
  const wasEdge = pastEdges(tx.db);
  return arrivals.flatMap((from) => {
    const leaveOut = (message: Phrase): Link[] => {
      if (from.isNew) warnings.push({ where: from.source.where, message });
      return [];
    };
    return from.source.dependsOn.flatMap((ref): Link[] => {
      const to = resolve(from, ref);
      if (!to) return leaveOut(say.danglingEdge(nameOfRef(ref)));
      // A parent waits on its children anyway.
      if (wasEdge(from, to) || ancestorsIn(parents, to).includes(from)) return [];
      if (isCancelled(to)) return leaveOut(say.edgeToCancelled(nameOf(to)));
      if (ancestorsIn(parents, from).some(({ id }) => id === to.id)) return leaveOut(say.cycleEdge(nameOf(to)));
      return [{ kind: 'dependency', from, to, where: from.source.where }];
    });
  });
}

/** Every arrival is on the board by now. Returns how many dependencies were added. */
export function linkArrivals(linking: Linking): number {
  const links = [...parentLinks(linking), ...prerequisiteLinks(linking)];
  return makeLinks(linking.tx, links, ({ kind, to, where }) => {
    linking.warnings.push({ where, message: (kind === 'parent' ? say.cycleParent : say.cycleEdge)(nameOf(to)) });
  });
}
