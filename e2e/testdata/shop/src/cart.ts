// The types are stripped, so the lines that run are not these.
interface Item {
  name: string;
  price: { cents: number };
}

export function total(items: Item[]): number {
  let cents = 0;
  for (const item of items) cents += item.price.cents;
  return cents;
}
