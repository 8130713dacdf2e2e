import { dayAfter } from "../../airline";
import { anyPassenger, anyTrip, BROWSERS, homeAddress } from "../inventions";
import type { Actor } from "../visitor";

export const travellers: Actor = {
  name: "travellers",
  isPerson: true,
  after: 0,
  every: 700,
  *visit(visitor, dice) {
    visitor.address = homeAddress(dice);
    visitor.userAgent = dice.pick(BROWSERS);
    let trip = anyTrip(dice, visitor.time, 0.25);
    const back = dice.chance(0.6) ? `&return=${dayAfter(Date.parse(trip.date), dice.between(2, 14))}` : "";
    yield* visitor.arrive(`?date=${trip.date}${back}`);
    for (let searches = dice.between(1, 5); searches > 0; searches--) {
      if (dice.chance(0.3)) trip = anyTrip(dice, visitor.time, 0.25);
      visitor.wait(2000, 14_000);
      yield dice.chance(0.2) ? visitor.fares(trip) : visitor.search(trip);
    }
    visitor.wait(3000, 10_000);
    if (dice.chance(0.25)) yield* visitor.buy(trip, anyPassenger(dice));
  },
};

/** Colleagues behind one address, who fly from head office to the firm's branches. */
export const office: Actor = {
  name: "office",
  isPerson: true,
  after: 300,
  every: 14_000,
  *visit(visitor, dice) {
    visitor.address = "192.0.2.10";
    visitor.userAgent = dice.pick(BROWSERS);
    yield* visitor.arrive();
    const trip = {
      ...anyTrip(dice, visitor.time),
      from: "CAN",
      to: dice.pick(["PEK", "PVG", "CTU", "HGH", "SIN"]),
    };
    visitor.wait(2000, 9000);
    yield visitor.search(trip);
    visitor.wait(3000, 10_000);
    if (dice.chance(0.4)) yield* visitor.buy(trip, anyPassenger(dice));
  },
};
