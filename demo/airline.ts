/** What the demo's site and its simulated visitors agree on. The paths are those of policies/airline.yaml. */
export const PATHS = {
  home: "/",
  domesticSearch: "/B2C40/query/jaxb/direct/query.ao",
  internationalSearch: "/ita/intl/app",
  fares: "/fares",
  passengers: "/book",
  domesticBooking: "/B2C40/modules/booking/getRuleFromSuccessPage.ao",
  internationalBooking: "/ita/rest/intl/order",
  checkout: "/checkout",
  pay: "/pay",
};

export const ASSETS = { style: "/static/site.css", script: "/static/site.js", logo: "/static/logo.svg" };

export const SESSION_COOKIE = "JSESSIONID";

export const HOME_AIRPORTS = {
  CAN: "Guangzhou",
  PEK: "Beijing",
  PVG: "Shanghai",
  SZX: "Shenzhen",
  CTU: "Chengdu",
  XIY: "Xi'an",
  KMG: "Kunming",
  HGH: "Hangzhou",
  WUH: "Wuhan",
  URC: "Ürümqi",
  SYX: "Sanya",
  HRB: "Harbin",
};

export const FOREIGN_AIRPORTS = {
  LHR: "London",
  SYD: "Sydney",
  NRT: "Tokyo",
  SIN: "Singapore",
  LAX: "Los Angeles",
};

export interface Trip {
  from: string;
  to: string;
  date: string;
}

export interface Flight {
  number: string;
  departs: string;
  /** In yuan. */
  fare: number;
}

export function isInternational({ from, to }: Trip): boolean {
  return Object.hasOwn(FOREIGN_AIRPORTS, from) || Object.hasOwn(FOREIGN_AIRPORTS, to);
}

function digest(text: string): number {
  return Buffer.from(text).reduce((sum, byte) => (sum * 31 + byte) % 9973, 7);
}

/** A made-up timetable, the same whenever it is asked for. */
export function flightsFor(trip: Trip): Flight[] {
  const line = digest(trip.from + trip.to);
  return [7, 12, 18].map((hour, index) => ({
    number: `KS${1000 + ((line + 2 * index) % 9000)}`,
    departs: `${String(hour).padStart(2, "0")}:${10 + 5 * ((line + index) % 10)}`,
    fare: (isInternational(trip) ? 3200 : 480) + 10 * (digest(`${trip.date}${line}${hour}`) % 90),
  }));
}

export function dayAfter(time: number, days: number): string {
  return new Date(time + days * 86_400_000).toISOString().slice(0, 10);
}
