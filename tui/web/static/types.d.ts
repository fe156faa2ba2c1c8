// What the server sends. A field that has its default value is left out.

type Tone = "plain" | "strong" | "muted" | "notice" | "good" | "bad";
type Child = Node | string | number | false | null | undefined | Child[];

// Only Safari has these.
interface Navigator {
  audioSession?: { type: string };
}
interface Window {
  webkitAudioContext?: typeof AudioContext;
}

// These follow tui/present/model.py.

interface Phrase {
  text?: string;
  tone?: Tone;
}
interface Deed {
  who: string;
  what: string;
  brief?: string;
  tone?: Tone;
}
interface Die {
  face: number;
  look?: "plain" | "lit" | "dim" | "lost";
  number?: number;
  rerolled?: boolean;
}
interface Claim {
  number: number;
  face: number | null;
  words: string;
  label: string;
  typed: string;
}
interface Odds {
  chance: number;
  percent: string;
  basis: string;
  text: string;
}

interface Seat {
  name: string;
  label: string;
  bot: boolean;
  purse: number | null;
  at?: string;
  dice?: Die[];
  dice_left?: number | null;
  face_up?: boolean;
  in_game?: boolean;
  to_move?: boolean;
  presence?: string;
  role?: string;
  idle?: string;
  result?: Deed | null;
  note?: Phrase;
}

interface TableModel {
  name: string;
  title: string;
  moment: "lobby" | "lots" | "cast" | "play" | "call" | "count" | "verdict" | "over";
  seats: Seat[];
  you: string | null;
  status: string | null;
  money: string;
  house_rules: string[];
  hand_word: string;
  awaited?: string[];
  waiting_for_room?: boolean;
  missed?: string;
  hand_text?: string;
  facts?: { text: string }[];
  cup_size?: number;
  one_cup?: boolean;
  holder?: string | null;
  holding?: string;
  special?: { title: string; hint: string } | null;
  pot?: number | null;
  turn?: string | null;
  clock?: { kind: string; seconds: number; deadline: number } | null;
  opening?: string;
  wild?: boolean;
  bound?: string;
  scope?: string;
  lower_raise?: string;
  barred?: string;
  meanings?: Record<string, { does: string; risk?: string }>;
  moves?: { seat: string; words: string; bid?: Claim }[];
  bid?: Claim | null;
  bidder?: string | null;
  odds?: Odds | null;
  call?: { seat: string; deed: Deed; cry: string; risk?: string; penalty?: Deed } | null;
  tally?: { found: number; wanted: number; exact?: boolean; faces: number[] } | null;
  verdict?: {
    word: string;
    tone: Tone;
    counted: boolean;
    detail: string;
    deed: Deed;
    summary: string;
  } | null;
  ending?: { winners: string[]; headline: string; detail: string } | null;
}

interface Action {
  id: string;
  label: string;
  typed: string;
  price?: string;
  look?: "main" | "risk" | "plain";
  enabled?: boolean;
  confirm?: string;
  picks_dice?: boolean;
}

interface Bidding {
  // In a run's label and typed line, "#" stands for each of its numbers.
  runs: { face: number | null; label: string; typed: string; numbers: number[] }[];
  start: string;
  echo: string | null;
  price: string;
  bets: [lowest: number, highest: number];
}

interface Offer {
  prompt?: Phrase;
  actions?: Action[];
  bidding?: Bidding | null;
  timeout?: string;
}

// These follow scene.py, seat_scene.py and room.py.

interface Reveal {
  key: string;
  before: TableModel | null; // null when no cup is lifted
  after: TableModel | null;
  order: string[];
  steps: [seconds: number, lifted: number, counted: number][];
}

interface Card {
  title: string;
  text: string; // *stars* pick words out
}

interface Board {
  title: string;
  heads: string[];
  rows: [place: number, name: string, ...cells: string[]][];
  note?: string;
  cut?: number; // the place under which the finalists end
}

type Award = [title: string, names: string, figure: string];

interface Group {
  title: string;
  names: string[];
  waiting?: string;
  deadline?: number | null; // of that wait
}

interface MenuItem {
  label: string;
  typed: string;
  about?: string;
}

interface MenuGroup {
  title: string;
  items: MenuItem[];
}

interface Remote {
  headline: string[];
  menu: MenuGroup[];
}

interface Submenu {
  route: string; // on which its answer is sent
  name?: string; // of a one-time link, which `qr` draws
  qr?: string[];
  type: "menu" | "question";
  title: string;
  text: string;
  items: MenuItem[]; // with none, it asks for a text to put after `typed`
  typed: string;
  value: string;
}

interface OwnSeat {
  name: string;
  name_fixed?: boolean; // by the organiser
  trust: string;
  code: string; // opens the seat in another browser
  asked?: { id: number; name: string; question: string }; // another phone's request for a seat
  gone?: string; // why the seat is at no table
  next?: string; // an entrant's place, and what happens next
  offer?: Offer;
  remote?: boolean; // whether this seat has been lent the laptop's commands
  remote_holder?: string;
  chat: boolean;
  may_guess?: boolean;
  timed_out?: boolean;
  rating?: string; // what the latest game did to it
}

interface SeasonTab {
  news: string;
  board?: Board;
  person?: { name: string; lines: string[]; form: number[]; rivals: [string, number, number][] };
}

interface Scene {
  table?: TableModel;
  at?: { table: string; game: number; step: number; closed: boolean; bid: string | null };
  reveal?: Reveal;
  closing?: { won: string; winners: string; awards: Award[] }; // of an evening at one table
  night_url?: string; // the table has become a night on another laptop
  lobby?: {
    seats: Seat[];
    about: string;
    length: string;
    line: string[];
    others: string;
    absent: string;
    starter: string;
  };
  last?: { text: string; tone: Tone } | null;
  wait?: {
    text: string;
    game: string;
    lesson: boolean;
    until?: string;
    deadline?: number;
    resting?: boolean; // from a night
  };
  practice?: { waiting: string; card?: Card; counting?: Card };
  commentary?: string;
  talk?: Record<string, [kind: string, text: string]>;
  rules?: string[];
  evening?: Board[];
  boards?: Board[];
  join?: string[];
  entry?: { verb: string; trust: string; tables: { id: string; text: string }[] };
  crowd?: { board: Board | null };
  split?: { truth: number; bluff: number; bid: string; right: boolean };
  event?: {
    title: string;
    headline: string;
    format: string;
    announcement: string;
    signing_up: boolean;
    over: string; // in place of "Reconnecting", once the event has ended
    champion: string | null;
    won: string; // leads up to the champion's name
    awards: Award[];
    until: string; // leads up to the deadline
    mark: string; // of a final that was not played out
    absent: string;
    deadline: number | null;
    groups: Group[];
  };
  seat?: OwnSeat;
  // All that depends on this seat's own dice. `table` and `reveal` show them covered.
  cup?: { faces?: number[]; held_bid?: string; odds?: Odds; chances?: Record<string, string> };
}

type Patch = [path: (string | number)[], value?: unknown][];
