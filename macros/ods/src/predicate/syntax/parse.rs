//! Tokens to syntax trees. `None` means C++ that this grammar does not cover.

use super::lex::{Token, Tokens};
use super::{Lambda, Name, Node, Statement};

/// How deep the tree of one text may be.
const MAX_DEPTH: u32 = 64;

/// Words that do not change what a type name means here.
const QUALIFIERS: [&str; 5] = ["const", "constexpr", "static", "inline", "typename"];

/// The words of which C++'s integer types are made.
const INTEGER_WORDS: [&str; 6] = ["unsigned", "signed", "long", "short", "int", "char"];

/// An expression, which may end in a semicolon.
pub(in crate::predicate) fn parse_expression(text: &str) -> Option<Node> {
    let mut parser = Parser::of_whole(text)?;
    let node = parser.expression()?;
    while parser.eat(";") {}
    parser.peek().is_none().then_some(node)
}

/// The name of a type.
pub(in crate::predicate) fn parse_type(text: &str) -> Option<Name> {
    let mut parser = Parser::of_whole(text)?;
    let name = parser.type_name()?;
    parser.peek().is_none().then_some(name)
}

/// The definition of the method `name` with `arity` parameters, among the members of a class.
pub(in crate::predicate) fn parse_method(
    members: &str,
    name: &str,
    arity: usize,
) -> Option<Lambda> {
    let mut parser = Parser { tokens: Tokens::new(members).collect(), next: 0, depth: 0 };
    let mut nesting = 0_usize;
    for start in 0..parser.tokens.len() {
        match parser.tokens[start] {
            Token::Punct("{") => nesting += 1,
            Token::Punct("}") => nesting = nesting.saturating_sub(1),
            Token::Word(word) if word == name && nesting == 0 => {
                (parser.next, parser.depth) = (start + 1, 0);
                if parser.at("(")
                    && let Some(method) = parser.lambda_after_captures()
                    && method.params.len() == arity
                {
                    return Some(method);
                }
            }
            _ => {}
        }
    }
    None
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: u32,
}

impl<'a> Parser<'a> {
    fn of_whole(text: &'a str) -> Option<Self> {
        let mut lexer = Tokens::new(text);
        let tokens = lexer.by_ref().collect();
        lexer.is_finished().then_some(Self { tokens, next: 0, depth: 0 })
    }

    fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.next)
    }

    fn punct(&self) -> &'static str {
        if let Some(Token::Punct(mark)) = self.peek() { mark } else { "" }
    }

    fn at(&self, mark: &str) -> bool {
        self.punct() == mark
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.at(mark);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &str) -> Option<()> {
        self.eat(mark).then_some(())
    }

    fn word(&mut self) -> Option<&'a str> {
        let &Token::Word(word) = self.peek()? else { return None };
        self.next += 1;
        Some(word)
    }

    fn eat_word(&mut self, words: &[&str]) -> Option<&'a str> {
        match self.peek() {
            Some(Token::Word(word)) if words.contains(word) => self.word(),
            _ => None,
        }
    }

    /// Counts one more level of the tree. The caller restores `depth`.
    fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.depth;
        let result = self.descend().and_then(|()| parse(self));
        self.depth = depth;
        result
    }

    /// Parses, or else consumes nothing.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.next;
        let result = parse(self);
        if result.is_none() {
            self.next = start;
        }
        result
    }

    fn list<T>(&mut self, close: &str, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.at(close) {
                self.expect(",")?;
            }
        }
        Some(items)
    }

    fn expression(&mut self) -> Option<Node> {
        self.nested(|this| {
            let condition = this.binary(0)?;
            if !this.eat("?") {
                return Some(condition);
            }
            let then = this.expression()?;
            this.expect(":")?;
            Some(Node::Conditional(Box::new([condition, then, this.expression()?])))
        })
    }

    /// The next binary operator, how tightly it binds, and how many tokens it takes.
    fn operator(&self) -> Option<(&'static str, u8, usize)> {
        let mark = self.punct();
        let strength = match mark.as_bytes() {
            b"||" => 1,
            b"&&" => 2,
            b"|" => 3,
            b"^" => 4,
            b"&" => 5,
            b"==" | b"!=" => 6,
            b">" if self.tokens.get(self.next + 1) == Some(&Token::Punct(">")) => {
                return Some((">>", 8, 2));
            }
            b"<" | b"<=" | b">" | b">=" => 7,
            b"<<" => 8,
            b"+" | b"-" => 9,
            b"*" | b"/" | b"%" => 10,
            _ => return None,
        };
        Some((mark, strength, 1))
    }

    fn binary(&mut self, weaker: u8) -> Option<Node> {
        let depth = self.depth;
        let mut lhs = self.unary()?;
        while let Some((mark, strength, length)) = self.operator()
            && strength > weaker
        {
            self.next += length;
            let rhs = self.nested(|this| this.binary(strength))?;
            lhs = match (mark, lhs) {
                ("&&", Node::And(mut terms)) => {
                    terms.push(rhs);
                    Node::And(terms)
                }
                ("||", Node::Or(mut terms)) => {
                    terms.push(rhs);
                    Node::Or(terms)
                }
                ("&&", lhs) => Node::And(vec![lhs, rhs]),
                ("||", lhs) => Node::Or(vec![lhs, rhs]),
                // The flags of a large enum are a long chain.
                ("|", Node::Int(a)) if let Node::Int(b) = rhs => Node::Int(a | b),
                (_, lhs) => {
                    self.descend()?;
                    Node::Binary(mark, Box::new(lhs), Box::new(rhs))
                }
            };
        }
        self.depth = depth;
        Some(lhs)
    }

    fn unary(&mut self) -> Option<Node> {
        let mark = self.punct();
        if matches!(mark.as_bytes(), b"!" | b"-" | b"+" | b"~" | b"*" | b"&") {
            self.next += 1;
            return Some(Node::Unary(mark, Box::new(self.nested(Self::unary)?)));
        }
        if mark == "("
            && let Some(ty) = self.attempt(Self::cast_prefix)
        {
            return Some(Node::Call(Box::new(Node::Name(ty)), vec![self.nested(Self::unary)?]));
        }
        let depth = self.depth;
        let mut node = self.primary()?;
        while let mark @ (b"(" | b"[" | b"." | b"->") = self.punct().as_bytes() {
            self.next += 1;
            self.descend()?;
            let object = Box::new(node);
            node = match mark {
                b"(" => Node::Call(object, self.list(")", Self::expression)?),
                b"[" => {
                    let index = self.expression()?;
                    self.expect("]")?;
                    Node::Index(object, Box::new(index))
                }
                _ => {
                    self.eat_word(&["template"]);
                    Node::Member(object, self.name(false)?)
                }
            };
        }
        self.depth = depth;
        Some(node)
    }

    /// `(T)` before an operand.
    fn cast_prefix(&mut self) -> Option<Name> {
        self.expect("(")?;
        let ty = self.type_name()?;
        self.expect(")")?;
        let is_integer = ty.path.ends_with("_t") || INTEGER_WORDS.contains(&&*ty.path);
        match self.peek()? {
            Token::Punct("(" | "::" | "!" | "~") => Some(ty),
            Token::Punct("-") if is_integer => Some(ty),
            Token::Punct(_) => None,
            _ => Some(ty),
        }
    }

    fn primary(&mut self) -> Option<Node> {
        let node = match self.peek()? {
            Token::Word(_) | Token::Punct("::") => {
                let name = Node::Name(self.name(false)?);
                if !self.eat("{") {
                    return Some(name);
                }
                let items = Node::Braces(self.list("}", Self::expression)?);
                return Some(Node::Call(Box::new(name), vec![items]));
            }
            Token::Punct(mark) => {
                let mark = *mark;
                self.next += 1;
                return self.bracketed(mark);
            }
            Token::Int(value) => Node::Int(*value),
            Token::Float(value) => Node::Float(*value),
            Token::String(value) => Node::String(value.clone()),
            Token::Placeholder(name) => Node::Placeholder((*name).to_owned()),
        };
        self.next += 1;
        Some(node)
    }

    fn bracketed(&mut self, open: &str) -> Option<Node> {
        match open {
            "(" => {
                let node = self.expression()?;
                self.expect(")").map(|()| node)
            }
            "{" => self.list("}", Self::expression).map(Node::Braces),
            "[" => {
                while !self.eat("]") {
                    (self.eat("&") || self.eat("=") || self.eat(",") || self.word().is_some())
                        .then_some(())?;
                }
                self.lambda_after_captures().map(Node::Lambda)
            }
            _ => None,
        }
    }

    fn name(&mut self, is_type: bool) -> Option<Name> {
        let mut name = Name::default();
        if self.eat("::") {
            name.path.push_str("::");
        }
        loop {
            name.path.push_str(self.word()?);
            if self.at("<")
                && let Some(args) = self.attempt(|this| this.template_args(is_type))
            {
                name.template_args = args;
            }
            if !self.eat("::") {
                return Some(name);
            }
            name.path.push_str("::");
        }
    }

    /// In an expression, only what follows tells these from two comparisons.
    fn template_args(&mut self, in_type: bool) -> Option<Vec<Name>> {
        self.expect("<")?;
        let args = self.nested(|this| this.list(">", Self::type_name))?;
        (in_type || matches!(self.punct(), "(" | "{" | "::" | ")")).then_some(args)
    }

    fn type_name(&mut self) -> Option<Name> {
        if let Some(Token::Int(value)) = self.peek() {
            let name = Name::plain(&value.to_string());
            self.next += 1;
            return Some(name);
        }
        while self.eat_word(&QUALIFIERS).is_some() {}
        let words: Vec<_> = std::iter::from_fn(|| self.eat_word(&INTEGER_WORDS)).collect();
        let name = if words.is_empty() { self.name(true)? } else { Name::plain(&words.join(" ")) };
        while self.eat("&")
            || self.eat("&&")
            || self.eat("*")
            || self.eat_word(&["const"]).is_some()
        {}
        Some(name)
    }

    fn variable(&mut self) -> Option<(Name, String)> {
        Some((self.type_name()?, self.word()?.to_owned()))
    }

    fn lambda_after_captures(&mut self) -> Option<Lambda> {
        let params = if self.eat("(") { self.list(")", Self::variable)? } else { Vec::new() };
        self.eat_word(&["const", "mutable"]);
        let result = if self.eat("->") { Some(self.type_name()?) } else { None };
        self.expect("{")?;
        Some(Lambda { params, result, body: self.block()? })
    }

    /// Statements up to a closing brace. Each is the scope of those after it, so each is a level.
    fn block(&mut self) -> Option<Vec<Statement>> {
        self.nested(|this| {
            let mut statements = Vec::new();
            while !this.eat("}") {
                if !this.eat(";") {
                    statements.push(this.statement()?);
                    this.descend()?;
                }
            }
            Some(statements)
        })
    }

    fn branch(&mut self) -> Option<Vec<Statement>> {
        if self.eat("{") { self.block() } else { Some(vec![self.nested(Self::statement)?]) }
    }

    fn statement(&mut self) -> Option<Statement> {
        if self.eat("{") {
            return self.block().map(Statement::Block);
        }
        let statement = match self.eat_word(&["return", "if", "for", "assert"]) {
            Some("return") => Statement::Return(self.expression()?),
            Some("if") => return self.conditional(),
            Some("for") => {
                self.expect("(")?;
                let (ty, name) = self.variable()?;
                self.expect(":")?;
                let list = self.expression()?;
                self.expect(")")?;
                return Some(Statement::For { ty, name, list, body: self.branch()? });
            }
            Some(_) => self.expression().map(|_| Statement::Block(Vec::new()))?,
            None => self.declaration()?,
        };
        self.expect(";").map(|()| statement)
    }

    fn declaration(&mut self) -> Option<Statement> {
        let (mut ty, name) = self.variable()?;
        if self.eat("[") {
            self.expect("]")?;
            ty = Name { path: "ArrayRef".to_owned(), template_args: vec![ty] };
        }
        let value = if self.eat("(") {
            Node::Call(Box::new(Node::Name(ty.clone())), self.list(")", Self::expression)?)
        } else {
            (self.eat("=") || self.at("{")).then_some(())?;
            self.expression()?
        };
        Some(Statement::Declare { ty, name, value })
    }

    fn conditional(&mut self) -> Option<Statement> {
        self.expect("(")?;
        let start = self.next;
        let declares = self.variable().is_some() && self.at("=");
        self.next = start;
        let declaration = if declares { Some(self.declaration()?) } else { None };
        let condition = match &declaration {
            Some(Statement::Declare { name, .. }) if !self.eat(";") => {
                Node::Name(Name::plain(name))
            }
            _ => self.expression()?,
        };
        self.expect(")")?;
        let then = self.branch()?;
        let otherwise =
            if self.eat_word(&["else"]).is_some() { self.branch()? } else { Vec::new() };
        let choice = Statement::If { condition, then, otherwise };
        Some(match declaration {
            Some(declaration) => Statement::Block(vec![declaration, choice]),
            None => choice,
        })
    }
}
