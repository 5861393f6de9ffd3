PRAGMA application_id = 1280656463;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE agents (
  run INTEGER NOT NULL REFERENCES runs,
  agent INTEGER NOT NULL,
  name TEXT NOT NULL,
  spec TEXT NOT NULL,
  weights_hash TEXT REFERENCES weights,
  engine_name TEXT,
  engine_files TEXT,
  PRIMARY KEY (run, agent)
);
INSERT INTO "agents" VALUES(1,0,'black','',NULL,NULL,NULL);
INSERT INTO "agents" VALUES(1,1,'white','',NULL,NULL,NULL);
CREATE TABLE books (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE TABLE games (
  run INTEGER NOT NULL REFERENCES runs,
  game_index INTEGER NOT NULL,
  round INTEGER NOT NULL,
  rotation INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  agents TEXT NOT NULL,
  winners TEXT NOT NULL,
  forfeit INTEGER,
  reason TEXT NOT NULL,
  fault TEXT,
  start_position TEXT,
  final_position TEXT NOT NULL,
  opening_plies INTEGER NOT NULL,
  moves TEXT NOT NULL,
  movers TEXT NOT NULL,
  scores TEXT NOT NULL,
  depths TEXT NOT NULL,
  nodes TEXT NOT NULL,
  microseconds TEXT NOT NULL,
  visits TEXT,
  tags TEXT,
  PRIMARY KEY (run, game_index)
);
INSERT INTO "games" VALUES(1,0,0,0,0,'[0,1]','[1]',NULL,'komi',NULL,NULL,'XXXXXOOOOOOOOOOOXOXXXOXOXXOOXXOOXXXOOOXOXXOXXOXXXXXXXOOXXXXXXOOO X',0,'["f5","d6","c6","f4","f3","b6","b7","g5","d7","b8","e6","f2","g4","h4","e3","c7","c8","d8","g2","h1","a6","g6","e8","d3","c4","c5","d2","d1","a8","a7","h3","h5","a5","h2","c2","b1","g1","c3","c1","e2","e1","a4","e7","f6","g3","b5","h7","f8","a3","g7","a1","f1","f7","h8","b4","g8","h6","b2","b3","a2"]','[0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1]','[null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]','[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]','[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]','[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]',NULL,'{"GameType":"8k","BlackKomiBid":"c4/8.00","WhiteKomiBid":"c4/8.00","Komi":"8.00"}');
CREATE TABLE runs (
  run INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  game TEXT NOT NULL,
  game_spec TEXT NOT NULL,
  seats INTEGER NOT NULL,
  planned INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  opening_plies INTEGER NOT NULL,
  book_hash TEXT REFERENCES books,
  max_plies INTEGER NOT NULL,
  threads INTEGER NOT NULL,
  settings TEXT NOT NULL,
  command TEXT NOT NULL,
  folder TEXT NOT NULL,
  version TEXT NOT NULL,
  program_hash TEXT NOT NULL,
  processor TEXT NOT NULL,
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  notes TEXT NOT NULL DEFAULT ''
);
INSERT INTO "runs" VALUES(1,'import','othello','othello',2,1,0,0,NULL,10000,1,'{"challengers":0,"margin":0.2,"shuffle_book":false,"adjudication":{"win":null,"draw":null,"moves":4,"draw_after":60},"anchor":{"agent":0,"elo":0.0},"sweep":{"option":"","agents":0},"explore":0.0,"job":{"key":"import eb7adf941bf05109 2794607ea86342ae","step":0,"workflow":"import","config":{"version":1,"game":"othello","log":"ludolab.db","file":"komi.ggf","format":"","encoding":""},"args":["import","othello","komi.ggf"]},"sprt":null}','ludolab import othello komi.ggf','/','0.1.0+37352feabd27-dirty','3a41de0edd785fc4','any','2027-01-02T06:37:28Z','');
CREATE TABLE weights (
  hash TEXT PRIMARY KEY,
  file TEXT NOT NULL
);
CREATE VIEW plies AS
SELECT run, game_index, ply.key AS ply, ply.value AS move, ply.key < opening_plies AS opening,
  json_extract(movers, ply.fullkey) AS mover,
  json_extract(scores, ply.fullkey) AS score,
  json_extract(depths, ply.fullkey) AS depth,
  json_extract(nodes, ply.fullkey) AS nodes,
  json_extract(microseconds, ply.fullkey) AS microseconds
FROM games, json_each(moves) AS ply;
COMMIT;
