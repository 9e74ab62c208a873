opsmith::include_td!("toy.td", hook = optional);
opsmith::include_td!("toy.td", hooks = maybe);
opsmith::include_td!("toy.td", hooks = optional, hooks = required);
opsmith::include_td!("toy.td", include = "defs");
opsmith::include_td!("toy.td", include = ["/no/such/folder"]);
opsmith::include_td!("toy.td", include = [env!("NO_SUCH_VARIABLE")]);
opsmith::include_td!("toy.td", modules = { arith });
opsmith::include_td!(toy);
opsmith::include_td!("no-such-file.td");
opsmith::td!(r#"def Toy : Dialect { let name = "toy"; }"#, dialect = "tyo");
opsmith::td!(r#"def Toy : Dialect { let name = "toy"; }"#, modules = { tyo = toy });

fn main() {}
