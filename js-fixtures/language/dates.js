// Dates as people write them. Only what is the same in every time zone is printed.
// in: chromium,node
for (const text of ['2020-01-02T10:00:00.123456Z', '2020-01-02T10:00:00+0100', 'Thu, 2 Jan 2020 10:00 PST', '2 jan 2020 1:05 pm GMT+2', '2020-01-02']) {
  console.log(new Date(text).toISOString());
}
for (const text of ['2020-01-02 10:00:00', '2020/1/2', 'Jan 5, 2020', 'December 17, 1995 03:24:00', '1/5/20', '2020-1-2', '13/1/2020', 'soon']) {
  const date = new Date(text);
  console.log(`${date.getFullYear()} ${date.getMonth()} ${date.getDate()} ${date.getHours()}`);
}
