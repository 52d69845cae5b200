import{a as o,b as r}from"./large.layer.js";import"./large.cells.js";import"./start.js";import"./main.js";export{o as moveFocus,r as open};
