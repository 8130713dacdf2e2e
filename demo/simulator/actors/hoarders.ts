import { anyPassenger, anyTrip, chrome, rentedAddress } from "../inventions";
import type { Actor } from "../visitor";

const SEATS_PER_ADDRESS = 4;

/** Holds seats on one flight under ever new names, and pays for none. */
export const hoarder: Actor = {
  name: "seat hoarder",
  isPerson: false,
  after: 1500,
  *visit(visitor, dice) {
    visitor.address = "203.0.113.50";
    visitor.userAgent = chrome(129);
    visitor.newSession();
    const trip = anyTrip(dice, visitor.time);
    for (;;) {
      yield visitor.book(trip, anyPassenger(dice));
      visitor.wait(800, 1600);
    }
  },
};

/** Changes address and session every few seats. Only the contact phone stays, since the tickets must reach someone. */
export const roamingHoarder: Actor = {
  name: "roaming hoarder",
  isPerson: false,
  after: 2500,
  *visit(visitor, dice) {
    visitor.userAgent = chrome(130);
    const { phone } = anyPassenger(dice);
    for (;;) {
      visitor.address = rentedAddress(dice);
      visitor.newSession();
      const trip = anyTrip(dice, visitor.time, 0.5);
      for (let seat = 0; seat < SEATS_PER_ADDRESS; seat++) {
        yield visitor.book(trip, { ...anyPassenger(dice), phone });
        visitor.wait(1500, 2500);
      }
      visitor.wait(5000, 10_000);
    }
  },
};
