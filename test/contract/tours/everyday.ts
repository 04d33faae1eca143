/** Most commands, once each. The caller `dev` works in a git repository, on the project `site`. */
import { repositoryFor, type Walker } from './walker.ts';

const TOUR = `
lead: init shop
lead: setup claude
lead: project add side --desc Other
lead: project rename side blog
lead: project set blog --review on
lead: project use shop
lead: task add Schema --key schema --label db --priority high --content=-_[_]_tested
lead: task add Again --key schema
lead: task add --batch < [{"title":"API","ref":"api","depends_on":[1]},{"title":"Mail"},{"title":"Same","key":"schema"}]
lead: task add 发布说明 --on 2
lead: task add Post --project blog
lead: task dep add 4 --on 3
lead: task dep rm 4 --on 3
lead: task dep add 1 --on 4
lead: task dep list 2
lead: task ready --limit 1
ann: task claim 2
ann: task next
bob: task claim 1
bob: task approve 1
ann: task heartbeat 1 --lease 1h
lead: task tell 1 Hello --restart
ann: task log 1 Started
ann: brief
ann: task check 1 1
ann: task uncheck 1 1
lead: task why 4
lead: status
lead: board
ann: task fail 1 --error Flaky
ann: task claim 1
ann: task submit 1 --result Written
lead: task reject 1 --reason More
ann: task submit 1 --result Rewritten
lead: task approve 1
bob: task claim 3
bob: task block 3 --reason Which?
lead: status --all-projects
lead: task unblock 3 --answer This
bob: task claim 3
bob: task done 3 --result Sent
lead: task update 2 --title HTTP_API --label api
lead: task move 2 --top
lead: task assign 2 --to ann
lead: task assign --from ann --to cy --force
cy: task claim 2
lead: task release 2 --force
cy: task log 2 Late
lead: task wait 1
lead: run --once --submit -- echo worked
lead: task output 2
lead: task diff 2
lead: task approve 2
bob: task claim 4 --lease none
lead: task show 2
lead: task logs 1
lead: task list --limit 1
lead: task search api
lead: task next
lead: task add Mistake --on 4
lead: task remove 6
lead: task remove 6 --yes
lead: task restore 6
lead: task remove 6 --yes
lead: prune --older-than 30d
lead: prune --older-than 30d --dry-run
lead: prune --older-than 30d --yes
lead: graph 2 --format mermaid
lead: pause --for 1h --reason Release
lead: status
lead: task next
lead: resume
lead: digest
lead: stats
lead: events --limit 30
lead: events --task 1
lead: events --follow --after 0 --limit 1
lead: report
lead: report --out report.md
lead: export
lead: export --out board.jsonl
lead: import - < id,title,depends_on|1,Imported,9
lead: project add spare
lead: project remove spare --yes
lead: project list
lead: project add site
dev: task add Page
dev: run --once --worktree --check true -- touch page
dev: task diff 8
dev: land --check false
dev: status
dev: task why 8
dev: task show 8
dev: land --dry-run
dev: land --check true
dev: task revert 8 --reason Early --check true
dev: run --once --land --check true -- touch footer
dev: task show 8
dev: task add Banner
dev: run --once --worktree --check true -- touch banner
dev: land --check test_!_-f_banner
dev: task list
dev: run --once --worktree --check true -- touch logo
dev: task remove 9 --yes
dev: task restore 9
dev: doctor
lead: config set user lead
lead: config alias Ann ann
lead: config
lead: config path
lead: db path
lead: db backup --name saved.db
lead: db restore backups/saved.db --yes
lead: doctor
lead: agent
lead: completion bash
lead: completion bash -- task show 1
lead: task add Long --label ${'x'.repeat(101)}
lead: task list --db report.md
lead: --version`;

export async function everyday(walker: Walker) {
  const site = repositoryFor(walker, 'site');
  for (const line of TOUR.trim().split('\n')) await walker.walk(line, line.startsWith('dev:') ? { cwd: site } : {});
}
