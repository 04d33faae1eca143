import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { formatWhen } from '../../src/core/board/tasks/dates/calendar.ts';
import { parseWhen } from '../../src/core/board/tasks/dates/when.ts';
import { refusal } from '../support/board.ts';

/** Tuesday 10:15 in New York, five days before the clocks go forward. */
const NOW = Date.parse('2027-03-09T10:15-05:00');

beforeEach(() => void vi.stubEnv('TZ', 'America/New_York'));
afterEach(() => void vi.unstubAllEnvs());

test.for([
  ['90m', '2027-03-09T11:45-05:00'],
  ['1w', '2027-03-16T10:15-04:00'],
  ['5d2h', '2027-03-14T12:15-04:00'],
  ['120h', '2027-03-14T11:15-04:00'],
  ['2027-07-01 14:30', '2027-07-01T14:30-04:00'],
  ['2027-07-01T14:30:05.250Z', '2027-07-01T14:30:05.250Z'],
  ['2027-07-01T14:30+05:30', '2027-07-01T09:00Z'],
  ['in 1.5 hours', '2027-03-09T11:45-05:00'],
  ['monday 5pm', '2027-03-15T17:00-04:00'],
  ['in 6 days at 5pm', '2027-03-15T17:00-04:00'],
  ['friday 5pm UTC', '2027-03-12T17:00Z'],
  ['明天下午3点', '2027-03-10T15:00-05:00'],
  ['明天１５：３０', '2027-03-10T15:30-05:00'],
  ['今晚12点', '2027-03-10T00:00-05:00'],
  ['晚上十二点半', '2027-03-10T00:30-05:00'],
  ['明天24点', '2027-03-11T00:00-05:00'],
  ['明晚8点', '2027-03-10T20:00-05:00'],
  ['明早8点15分', '2027-03-10T08:15-05:00'],
  ['明天中午1点', '2027-03-10T13:00-05:00'],
  ['明天中午11点', '2027-03-10T11:00-05:00'],
  ['中午1点', '2027-03-09T13:00-05:00'],
  ['早上8点', '2027-03-10T08:00-05:00'],
  ['明天下午12点', '2027-03-10T12:00-05:00'],
  ['明天下午3:30', '2027-03-10T15:30-05:00'],
  ['明天凌晨1点', '2027-03-10T01:00-05:00'],
  ['周五十五点', '2027-03-12T15:00-05:00'],
  ['周五下午5点前', '2027-03-12T17:00-05:00'],
  ['下周日晚上8点', '2027-03-21T20:00-04:00'],
  ['2027年3月20日14:30', '2027-03-20T14:30-04:00'],
  ['月底下午5点', '2027-03-31T17:00-04:00'],
  ['明天中午', '2027-03-10T12:00-05:00'],
  ['tonight at 11', '2027-03-09T23:00-05:00'],
  ['tomorrow afternoon at 3', '2027-03-10T15:00-05:00'],
  ['tomorrow noon', '2027-03-10T12:00-05:00'],
  ['midnight tonight', '2027-03-10T00:00-05:00'],
  ['friday 5pm PST', '2027-03-12T17:00-08:00'],
  ['半小时后', '2027-03-09T10:45-05:00'],
])('%s is one moment for either flag', ([text, moment]) => {
  expect([parseWhen(text, 'start', NOW), parseWhen(text, 'end', NOW)]).toEqual([
    Date.parse(moment),
    Date.parse(moment),
  ]);
});

test.for([
  ['2027/3/14', '2027-03-14'],
  ['today', '2027-03-09'],
  [' By  Friday. ', '2027-03-12'],
  ['next monday', '2027-03-15'],
  ['next tuesday', '2027-03-16'],
  ['friday next week', '2027-03-19'],
  ['in 2 months', '2027-05-09'],
  ['25/12', '2027-12-25'],
  ['1 jan', '2028-01-01'],
  ['下周一', '2027-03-15'],
  ['下週一', '2027-03-15'],
  ['本周五', '2027-03-12'],
  ['下周日', '2027-03-21'],
  ['这个星期天', '2027-03-14'],
  ['上周日', '2027-03-07'],
  ['下下周三', '2027-03-24'],
  ['周五前', '2027-03-12'],
  ['两周后', '2027-03-23'],
  ['3天前', '2027-03-06'],
  ['2个月后', '2027-05-09'],
  ['3月20日', '2027-03-20'],
])('%s is a whole day', ([text, day]) => {
  for (const edge of ['start', 'end']) expect(formatWhen(parseWhen(text, edge, NOW), edge)).toBe(day);
});

test('CST is refused in Shanghai, and read in Chicago', () => {
  vi.stubEnv('TZ', 'Asia/Shanghai');
  for (const text of ['friday 5pm CST', '明天下午5点 CST'])
    expect(refusal(() => parseWhen(text, 'end', NOW)).message).toMatch(/several time zones|only in part/);
  vi.stubEnv('TZ', 'America/Chicago');
  expect(parseWhen('friday 5pm CST', 'end', NOW)).toBe(Date.parse('2027-03-12T17:00-06:00'));
});

test('on a Sunday evening, the Chinese week is ending and the date is still today', () => {
  const dayOf = (text) => formatWhen(parseWhen(text, 'end', Date.parse('2027-03-14T20:00-04:00')), 'end');
  expect(['下周一', '下周日'].map(dayOf)).toEqual(['2027-03-15', '2027-03-21']);
  expect(['本周日', '3月14日', 'march 14'].map(dayOf)).toEqual(Array(3).fill('2027-03-14'));
  expect(refusal(() => dayOf('monday next week')).message).toContain('two ways');
});

test('a day runs from its first moment to its last, however long it is', () => {
  const edges = (day) => ['start', 'end'].map((edge) => new Date(parseWhen(day, edge, NOW)).toISOString());
  expect(edges('2027-03-14')).toEqual(['2027-03-14T05:00:00.000Z', '2027-03-15T03:59:59.999Z']);
  vi.stubEnv('TZ', 'America/Havana');
  expect(formatWhen(parseWhen('2027-03-14', 'start', NOW), 'start')).toBe('2027-03-14');
});

test.for([
  ['3/4', 'two ways', '2028-03-04 or 2027-04-03'],
  ['3.4.2027', 'two ways', '2027-03-04 or 2027-04-03'],
  ['tuesday', 'two ways', '2027-03-09 or 2027-03-16'],
  ['周二', 'two ways', '2027-03-09 or 2027-03-16'],
  ['next friday', 'two ways', '2027-03-12 or 2027-03-19'],
  ['2027-11-07 01:30', 'two ways', '2027-11-07T05:30Z or 2027-11-07T06:30Z'],
  ['tomorrow at 9', 'before noon or after', '9:00 or 21:00'],
  ['明天3点', 'before noon or after', '3:00 or 15:00'],
  ['2027-03-14 02:30', 'clocks go forward', 'an hour later'],
  ['sunday next week', 'two ways', '2027-03-14 or 2027-03-21'],
  ['今晚1点', 'which day and hour', '24-hour'],
  ['明天半夜12点', 'which day and hour', '24-hour'],
  ['明天凌晨12点', 'which day and hour', '24-hour'],
  ['tonight at 12', 'which day and hour', '24-hour'],
  ['tonight at 1', 'which day and hour', '24-hour'],
  ['friday night at 6am', 'which day and hour', '24-hour'],
  ['friday midnight', 'which day and hour', '24-hour'],
  ['friday 5pm IST', 'several time zones', '+08:00'],
  ['monday-ish', 'only in part', '3d'],
  ['tomorrow 25:00', 'only in part', '3d'],
  ['mon to fri', 'one day', '3d'],
  ['march', 'one day', '3d'],
  ['next week', 'one day', '3d'],
  ['next month', 'one day', '3d'],
  ['2027-02-30', 'not on the calendar', '3d'],
  ['2027-03-04 24:30', 'not on the calendar', '3d'],
  ['monday march 20', 'not on the calendar', '3d'],
  ['2月30日', 'not a date', '3d'],
  ['2027', 'not a date', '3d'],
  ['99999999w', 'between 1970 and 9999', '3d'],
])('%s is refused', ([text, why, next]) => {
  const { code, message, wording } = refusal(() => parseWhen(text, 'end', NOW));
  expect([code, message, wording.hint.en]).toEqual([
    'USAGE',
    expect.stringContaining(why),
    expect.stringContaining(next),
  ]);
});
