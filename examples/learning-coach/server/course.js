const cards = (goal, words) =>
  Object.entries(words).map(([question, answer], index) => ({ id: `${goal}-${index + 1}`, question, answer }));

export const GOALS = [
  {
    id: 'food',
    title: 'Food and drink',
    cards: cards('food', {
      'el pan': 'bread',
      'el queso': 'cheese',
      'la manzana': 'apple',
      'el huevo': 'egg',
      'la leche': 'milk',
      'el pollo': 'chicken',
      'la cebolla': 'onion',
      'la fresa': 'strawberry',
    }),
  },
  {
    id: 'travel',
    title: 'Travel',
    cards: cards('travel', { 'la maleta': 'suitcase', 'el vuelo': 'flight', 'la playa': 'beach' }),
  },
  {
    id: 'restaurant',
    title: 'At the restaurant',
    requires: 'food',
    cards: cards('restaurant', { 'el tenedor': 'fork', 'la cuchara': 'spoon', 'el camarero': 'waiter' }),
  },
];
