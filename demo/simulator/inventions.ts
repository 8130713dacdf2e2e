/** Made-up browsers, addresses, trips and passengers. All addresses are from ranges kept for tests and documents. */
import type { Trip } from "../airline";
import { dayAfter, FOREIGN_AIRPORTS, HOME_AIRPORTS } from "../airline";
import type { Dice } from "./dice";

const WINDOWS = "Windows NT 10.0; Win64; x64";
const MAC = "Macintosh; Intel Mac OS X 10_15_7";
const HOME = Object.keys(HOME_AIRPORTS);
const FOREIGN = Object.keys(FOREIGN_AIRPORTS);

export function chrome(version: number, system = WINDOWS): string {
  const mobile = system.includes("Android") ? "Mobile " : "";
  return `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 ${mobile}Safari/537.36`;
}

export const BROWSERS = [
  ...[138, 139, 140, 141].flatMap((version) =>
    [WINDOWS, MAC, "Linux; Android 10; K"].map((system) => chrome(version, system)),
  ),
  ...[142, 143].map(
    (version) => `Mozilla/5.0 (${WINDOWS}; rv:${version}.0) Gecko/20100101 Firefox/${version}.0`,
  ),
  ...["17_6", "18_5", "18_6"].map(
    (version) =>
      `Mozilla/5.0 (iPhone; CPU iPhone OS ${version} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ` +
      `Version/${version.replace("_", ".")} Mobile/15E148 Safari/604.1`,
  ),
];

export function homeAddress(dice: Dice): string {
  if (dice.chance(0.2))
    return `2001:db8:${dice.between(1, 0xffff).toString(16)}:${dice.between(1, 0xffff).toString(16)}::1`;
  return `198.18.${dice.between(0, 255)}.${dice.between(1, 254)}`;
}

/** One of a proxy network's many exits. */
export function rentedAddress(dice: Dice): string {
  return `198.19.${dice.between(0, 255)}.${dice.between(1, 254)}`;
}

export function anyTrip(dice: Dice, time: number, abroadChance = 0): Trip {
  const from = dice.pick(HOME);
  const to = dice.pick(dice.chance(abroadChance) ? FOREIGN : HOME.filter((code) => code !== from));
  return { from, to, date: dayAfter(time, dice.between(2, 60)) };
}

export interface Passenger {
  idCard: string;
  phone: string;
}

/** No province has the code 99, and no carrier gives out numbers that begin with 154. */
export function anyPassenger(dice: Dice): Passenger {
  return { idCard: `990101${dice.between(1960, 2005)}0101${dice.digits(4)}`, phone: `154${dice.digits(8)}` };
}
