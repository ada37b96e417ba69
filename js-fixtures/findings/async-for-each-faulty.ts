// `forEach` with callbacks that wait: inline, named, a method, and one that only returns its promise.
// in: none
const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

let total = 0;
[10, 20].forEach(async (ms: number) => { // finds: async-for-each
  await sleep(ms);
  total += ms;
});
console.log('total', total);

async function upload(name: string): Promise<void> {
  await sleep(30);
  console.log('uploaded', name);
}
new Set(['a']).forEach(upload); // finds: async-for-each

class Mailer {
  async send(to: string) {
    await sleep(40);
  }
  async sendAll(list?: string[]) {
    await list?.forEach(this.send.bind(this)); // finds: async-for-each
    list!.forEach((to) => this.send(to)); // finds: async-for-each
    console.log('all sent?');
  }
}
new Mailer().sendAll(['b']);
