// performance.mark and performance.measure.
import { show } from './lib/ruler.mjs';

const summary = ({ entryType, name, startTime, duration, detail }) => [entryType, name, startTime, duration, detail];
performance.mark('b', { startTime: 30, detail: { n: 1 } });
performance.mark('a', { startTime: 10 });
show('marks', () => performance.getEntriesByType('mark').map(summary));
show('between', () => summary(performance.measure('m', 'a', 'b')));
show('from the start', () => summary(performance.measure('m', undefined, 'b')));
show('backwards', () => summary(performance.measure('m', { end: 'b', duration: 5 })));
show('missing', () => performance.measure('m', 'c'));
performance.clearMarks('a');
show('left', () => ['a', 'b', 'm'].map((name) => performance.getEntriesByName(name).length));
