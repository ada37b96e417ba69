export class Store {
  save() {
    return 'saved';
  }
}
