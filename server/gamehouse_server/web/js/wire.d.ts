// What this client reads of the house's answers, for its JSDoc. /openapi.json has them in full.

type GameName = "dice" | "golden" | "simple" | "lottery";
type Match = "exact" | "reversed" | "digit" | "none";
type LeaveReason = "left" | "broke" | "missed" | "idle" | "replaced" | "removed";
type Page<Item> = { items: Item[]; next_cursor: string | null };
type Problem = { code: string; detail: string; field?: string; retry_after_seconds?: number };

type Game = {
  name: GameName;
  rules: string;
  min_seats: number;
  max_seats: number;
  lowest_draw: number;
  highest_draw: number;
  min_bet_cents: number;
  buy_in_cents: number | null;
  lock_rounds: number;
  odds: { bet: string; percent: number }[];
};
type House = {
  name: string;
  seeded: boolean;
  tax_percent: number;
  sign_ups_open: boolean;
  starting_balance_cents: number | null;
  games: Game[];
  limits: Record<"turn_seconds" | "max_amount_cents" | "min_payout_cents" | "max_page_items", number>;
};
type Place = { table_id: number; game: GameName; balance_cents: number; rounds_left: number };
type Player = {
  id: number;
  name: string;
  guest: boolean;
  wallet_cents: number;
  balance_cents: number;
  golden_ticket: boolean;
  place: Place | null;
};
type Login = { token: string; player: Player };

type Seat = {
  seat: number;
  player_id: number | null;
  name: string;
  bot: boolean;
  balance_cents: number;
  rounds_left: number;
  leaving: boolean;
  bet: BetPlaced | null;
};
type Table = {
  id: number;
  game: GameName;
  seq: number;
  round: number;
  phase: "waiting" | "betting" | "closed";
  seat_count: number;
  min_players: number;
  min_bet_cents: number;
  turn_seconds: number;
  deadline: string | null;
  commitment: string | null;
  next_commitment: string | null;
  salt: string | null;
  table_balance_cents: number;
  seats: Seat[];
  hosted: boolean;
  private: boolean;
  bots: boolean;
  invite?: string;
};

type Happened<Type> = { type: Type; seq: number; at: string };
type SeatTaken = Happened<"seat_taken"> & Omit<Seat, "leaving" | "bet">;
type SeatLeft = Happened<"seat_left"> & { seat: number; balance_cents: number; reason: LeaveReason };
type Promised = { round: number; commitment: string; next_commitment: string; salt: string };
type RoundStarted = Happened<"round_started"> & Promised;
type BetPlaced = Happened<"bet_placed"> & {
  round: number;
  seat: number;
  number: number;
  amount_cents: number;
  salt: string | null;
  auto: boolean;
  adjusted: boolean;
};
type Result = {
  seat: number;
  won: boolean;
  net_cents: number;
  balance_cents: number;
  match?: Match;
  prize_cents?: number;
};
type RoundSettled = Happened<"round_settled"> & {
  round: number;
  draw: number;
  secret: string;
  table_balance_cents: number;
  results: Result[];
};
type TableEvent =
  | SeatTaken
  | SeatLeft
  | RoundStarted
  | BetPlaced
  | RoundSettled
  | (Happened<"clock_started"> & { deadline: string })
  | Happened<"table_waiting">
  | Happened<"table_closed">;

type Payout = {
  id: number;
  reference: string;
  method: "cheque" | "bank_transfer";
  account: string | null;
  gross_cents: number;
  tax_cents: number;
  net_cents: number;
  status: "pending" | "paid" | "rejected";
  created_at: string;
};
type Movement = {
  at: string;
  kind: string;
  amount_cents: number;
  change_cents: number;
  balance_cents: number;
  table_id: number | null;
  round: number | null;
  payout_id: number | null;
};
type Standing = { rank: number; player_id: number; name: string; net_cents: number };
type Limits = {
  daily_loss_cents: number | null;
  lost_today_cents: number;
  next_daily_loss_cents: number | null;
  next_from: string | null;
  shut_out_until: string | null;
};
