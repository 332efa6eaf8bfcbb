import { pathOf } from "../../../hosts/model/manifest-file.ts";
import type { PackageCause, PackageFault } from "../../../hosts/model/packages.ts";
import type { HostId } from "../../../hosts/registry.ts";
import { HOSTS } from "../../../hosts/registry.ts";
import type { Project } from "../../../project/discover.ts";
import { isInScope, targetViews } from "../../../project/packages.ts";
import { memoizeWeakly, unique } from "../../../support/collections.ts";
import { listOf } from "../../../support/words.ts";
import type { Report, Rule } from "../../engine/rule.ts";

type HostFault = PackageFault & { host: HostId };

const isStrayKey = ({ cause, meant }: PackageFault): boolean => cause === "unknown-key" && meant === undefined;

/** The faults of each cause. Those that several hosts have at one place are together. */
const faultsOf = memoizeWeakly((project: Project) => {
  const byPlace = new Map<string, HostFault[][]>();
  for (const { host, loaded } of targetViews(project)) {
    const rejected = new Set(loaded.faults.filter(({ loses }) => loses === "marketplace").map(pathOf));
    for (const fault of loaded.faults) {
      // A file in some other format has one fault, not one for each key.
      if (isStrayKey(fault) && rejected.has(pathOf(fault))) continue;
      // A marketplace may repeat one stray key in every entry.
      const place = isStrayKey(fault) ? fault.message : fault.at?.start;
      const groups = byPlace.getOrInsert(`${fault.cause} ${place} ${pathOf(fault)}`, []);
      const group =
        groups.find((others) => others.some(({ message }) => message === fault.message)) ??
        groups.find((others) => others.every((other) => other.host !== host));
      if (group) group.push({ ...fault, host });
      else groups.push([{ ...fault, host }]);
    }
  }
  return Map.groupBy([...byPlace.values()].flat(), ([first]) => first?.cause);
});

const RANK = { marketplace: 0, plugin: 1, part: 2, nothing: 3 };

function reportOf(faults: HostFault[]): Report {
  const sorted = faults.toSorted((a, b) => RANK[a.loses] - RANK[b.loses]);
  const { file, at, message, help, fix, loses } = sorted[0] as HostFault;
  const effects = [...Map.groupBy(sorted, ({ effect }) => effect)].flatMap(([effect, same]) =>
    effect ? `In ${listOf(unique(same.map(({ host }) => HOSTS[host].name)))}, ${effect}` : [],
  );
  return {
    file,
    at,
    message: [message, ...effects].join(". "),
    help,
    fix,
    severity: loses === "nothing" ? "warning" : "error",
    hosts: faults.map(({ host }) => host),
    dependsOn: faults.flatMap(({ dependsOn = [] }) => dependsOn),
    details: { loses },
  };
}

/** A rule's check that reports what the hosts' models of packages give for one cause. */
export function packageFaults(cause: PackageCause, more?: Partial<Report>): Rule["checkProject"] {
  return (project, report) => {
    for (const faults of faultsOf(project).get(cause) ?? [])
      if (isInScope(project, pathOf(faults[0] as HostFault))) report({ ...reportOf(faults), ...more });
  };
}
