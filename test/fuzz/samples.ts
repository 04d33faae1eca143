import { readFileSync } from 'node:fs';

/** A valid file in each format. */
export const SAMPLES = {
  t2a: readFileSync(new URL('../fixtures/export-1.jsonl', import.meta.url), 'utf8'),
  json: '[{"key":"a","title":"One","labels":["x"],"priority":"high"},{"title":"Two","content":"c","depends_on":["a"]}]',
  beads:
    '{"id":"b-1","title":"One","issue_type":"bug","priority":1,"status":"closed","created_at":"2024-01-02T03:04:05Z"}\n{"id":"b-2","title":"Two","labels":["x"],"dependencies":[{"depends_on_id":"b-1","type":"blocks"}],"comments":[{"author":"ann","text":"hi"}]}\n',
  taskmaster:
    '{"master":{"tasks":[{"id":1,"title":"One","status":"done","subtasks":[{"id":1,"title":"Sub"}]},{"id":2,"title":"Two","dependencies":[1]}]}}',
  taskwarrior:
    '[{"uuid":"a","description":"One","status":"pending","entry":"20240102T030405Z","project":"p","tags":["x"]},{"uuid":"b","description":"Two","depends":"a"}]',
  github:
    '[{"number":1,"title":"One","body":"text","state":"OPEN","labels":[{"name":"x"}],"assignees":[{"login":"ann"}],"url":"https://example.com/a/b/issues/1"}]',
  backlog:
    '---\nid: task-1\ntitle: One\nstatus: To Do\nlabels: [x]\ncreated_date: 2024-01-02\ndependencies: [task-2]\n---\n\n## Description\n\ntext\n- [ ] #1 item\n',
  csv: 'id,title,status,depends,labels,created\n1,One,done,,x,2024-01-02\n2,"Two",todo,1,y,3 Jan 2024\n',
  markdown: '# Plan\n\n- [ ] One\n  text\n  - [x] Sub\n- [x] Two\n',
};
